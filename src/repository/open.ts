// A repository as the rest sees it: a snapshot's files and its commits, from git or from a plain folder.
import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { fingerprint } from "../cache/file.ts";
import { cacheFolder } from "../cache/folder.ts";
import { cachePath } from "../cache/layout.ts";
import { cachedClone, isGitUrl } from "./clone.ts";
import { readThroughLinks } from "./content.ts";
import { CommitLog } from "./history.ts";
import { locate } from "./locate.ts";
import { readPatch } from "./patch.ts";
import { Revisions } from "./revisions.ts";
import type { Repository, Snapshot, SnapshotRequest, SourceFile } from "./snapshot.ts";
import { WorkingTree } from "./working-tree.ts";

export { cloneRepository } from "./clone.ts";

/** Opens a checkout, a worktree, a folder inside one, a bare repository, a plain folder or a git URL. */
export async function openRepository(location: string, control: RunControl = {}): Promise<Repository> {
  const folder = isGitUrl(location) && !existsSync(location) ? await cachedClone(location, control) : location;
  const { root, subfolder, place } = await locate(folder, control.signal);
  const cache = cachePath("index", place?.commonFolder ?? root);
  const workingTree = new WorkingTree(root, place, cache);
  const revisions = place && new Revisions(place, workingTree);
  const history = place && new CommitLog(place, cache);
  let last: Pick<Snapshot, "files" | "skipped" | "version"> | undefined;

  const meansWorkingTree = (rev: string | undefined) => rev === undefined && !place?.bare;

  async function snapshot(request: SnapshotRequest = {}): Promise<Snapshot> {
    request.signal?.throwIfAborted();
    const source = meansWorkingTree(request.rev) ? workingTree : revisions;
    if (!source) {
      throw new WherefixError("unknown-revision", `${root} is a plain folder and has no revisions. Leave out --rev.`);
    }
    const own = source === workingTree ? cacheWithin(root) : undefined;
    const wanted = own ? (path: string) => !path.startsWith(own) && (request.wanted?.(path) ?? true) : request.wanted;
    const scanned = await source.scan({ ...request, wanted });
    const [files, skipped] = [inOrder(scanned.files), inOrder(scanned.skipped)];
    if (!last || !sameFiles(last.files, files) || !isDeepStrictEqual(last.skipped, skipped)) {
      const entries = [...files.map(({ path, id }) => id + path), ...skipped.map(({ path, detail }) => detail + path)];
      last = { files, skipped, version: fingerprint(entries.join("\0")) };
    }
    return { ...scanned, ...last };
  }

  return {
    root,
    subfolder,
    cache,
    identity: JSON.stringify([root, subfolder, place, cache]),
    snapshot,
    presuming: (work) => workingTree.presuming(work),
    revision: async (rev, signal) => (meansWorkingTree(rev) ? undefined : revisions?.open(rev, signal)),
    presentFile: async (path, signal) =>
      revisions && place.bare ? revisions.readAtHead(path, signal) : readThroughLinks(join(root, path)),
    ancestors: async (commit, signal) => history?.ancestors(commit, signal) ?? [],
    commits: async (ids, signal) => history?.commits(ids, signal) ?? [],
    patch: async (commit, signal) => place && readPatch(place, commit, signal),
    ranges: async (signal) => place && new (await import("./ranges.ts")).Ranges(place, signal),
  };
}

/** The start of the paths that belong to the cache, which some CI services keep only inside the checkout. */
function cacheWithin(root: string): string | undefined {
  const way = existsSync(cacheFolder()) ? relative(root, realpathSync.native(cacheFolder())) : "";
  return way && !way.startsWith(`..${sep}`) ? `${way.replaceAll(sep, "/")}/` : undefined;
}

/** Each path once: git lists a conflicted file for each side, and one that is being staged as tracked and untracked. */
function inOrder<T extends { readonly path: string }>(files: readonly T[]): T[] {
  return files
    .toSorted((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)))
    .filter(({ path }, index, all) => index === 0 || path !== all[index - 1]!.path);
}

function sameFiles(a: readonly SourceFile[], b: readonly SourceFile[]): boolean {
  return a.length === b.length && a.every(({ path, id }, index) => id === b[index]!.id && path === b[index]!.path);
}
