import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fingerprint } from "../cache/file.ts";
import { Checkout, type Listing } from "./checkout.ts";
import {
  blobId,
  type ObjectFormat,
  oversize,
  type Problem,
  readRegularFile,
  refused,
  unreadable,
  withinLimit,
} from "./content.ts";
import { GitMissingError, type GitPlace } from "./git.ts";
import type { Content, Snapshot, SnapshotRequest, SourceFile } from "./snapshot.ts";
import { StatCache } from "./stat-cache.ts";

/** Hashing is synchronous, and lets signals and other requests in after this many files. */
const FILES_PER_TURN = 200;
const MAY_BE_ABSENT = { throwIfNoEntry: false } as const;

/** The files of a checkout or a plain folder as they are now. */
export class WorkingTree {
  readonly #root: string;
  readonly #checkout: Checkout | undefined;
  readonly #cache: string;
  readonly #known: Partial<Record<ObjectFormat, StatCache>> = {};

  constructor(root: string, place: GitPlace | undefined, cache: string) {
    this.#root = root;
    this.#checkout = place && new Checkout(place);
    this.#cache = cache;
  }

  async scan({ wanted, signal }: SnapshotRequest): Promise<Omit<Snapshot, "version">> {
    const listing = await this.#list(signal);
    const { commit, format } = listing;
    this.#known[format] ??= new StatCache(join(this.#cache, `${fingerprint(this.#root)}.${format}.stats`));
    const known = this.#known[format];
    const files: SourceFile[] = [];
    const skipped = [...listing.skipped];
    const folders = new Map([["", true]]);
    let hashed = 0;
    for (const part of listing.parts) {
      for (const path of await part) {
        if (wanted && !wanted(path)) continue;
        const stats = this.#examine(path, folders);
        if (!stats) continue;
        if ("problem" in stats) {
          skipped.push({ path, ...stats });
          continue;
        }
        let id = known.get(path, stats);
        if (id === undefined) {
          const readAt = Date.now();
          const content = readRegularFile(`${this.#root}/${path}`);
          if ("problem" in content) {
            skipped.push({ path, ...content });
            continue;
          }
          id = blobId(content.bytes, format);
          known.set(path, stats, id, readAt);
          if (++hashed % FILES_PER_TURN === 0) await nextTurn().then(() => signal?.throwIfAborted());
        }
        files.push({ path, id });
      }
    }
    await known.save(await Promise.all(listing.parts));
    return { commit, files, skipped, read: async (some) => some.map((file) => this.#read(file, format)) };
  }

  presuming<T>(work: () => Promise<T>): Promise<T> {
    return this.#checkout?.presuming(work) ?? work();
  }

  /** The content of each file that stands in the tree with just that id. */
  readUnchanged(files: readonly SourceFile[]): (Content | undefined)[] {
    const folders = new Map([["", true]]);
    return files.map((file) => {
      const stats = this.#examine(file.path, folders);
      if (!stats || "problem" in stats) return undefined;
      const content = this.#read(file, file.id.length === 40 ? "sha1" : "sha256");
      return "bytes" in content ? content : undefined;
    });
  }

  async #list(signal?: AbortSignal): Promise<Listing & Pick<Snapshot, "skipped">> {
    try {
      if (this.#checkout) return { ...(await this.#checkout.list(signal)), skipped: [] };
    } catch (error) {
      if (!(error instanceof GitMissingError)) throw error;
    }
    const { paths, skipped } = (await import("./folder.ts")).listFolder(this.#root);
    return { commit: null, format: "sha1", parts: [paths], skipped };
  }

  /** The status of a regular file; nothing for what is deleted, outside a sparse checkout, a link or a submodule. */
  #examine(path: string, folders: Map<string, boolean>): Stats | Problem | undefined {
    try {
      if (!this.#hasRealParents(path, folders)) return undefined;
      const stats = lstatSync(`${this.#root}/${path}`, MAY_BE_ABSENT);
      if (!stats && path.includes("\uFFFD")) return unreadable("its name is not UTF-8");
      if (!stats?.isFile()) return undefined;
      return oversize(stats.size, path) ?? stats;
    } catch (error) {
      return refused(error);
    }
  }

  /** Git still lists the tracked files of a folder that has been replaced by a link. */
  #hasRealParents(path: string, folders: Map<string, boolean>): boolean {
    const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    let real = folders.get(parent);
    if (real === undefined) {
      real =
        !/(?:^|[\\/])\.\.(?:$|\\)/.test(parent) &&
        this.#hasRealParents(parent, folders) &&
        (lstatSync(`${this.#root}/${parent}`, MAY_BE_ABSENT)?.isDirectory() ?? parent.includes("\uFFFD"));
      folders.set(parent, real);
    }
    return real;
  }

  /** Other bytes under this id would poison every cache that is keyed by it. */
  #read({ path, id }: SourceFile, format: ObjectFormat): Content {
    const content = readRegularFile(`${this.#root}/${path}`);
    if ("bytes" in content && blobId(content.bytes, format) === id) return withinLimit(content, path);
    return unreadable("changed while it was being read");
  }
}
