import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ObjectFormat } from "./content.ts";
import { type GitPlace, git, gitOutput, isObjectId, records } from "./git.ts";
import { isSettled } from "./stat-cache.ts";

export interface Listing {
  readonly commit: string | null;
  readonly format: ObjectFormat;
  /** Paths in parts, so that the first can be examined while git still looks for the rest. */
  readonly parts: readonly (string[] | Promise<string[]>)[];
}

/**
 * Asks git for a checkout's file names and `HEAD`. Starting a process takes longer the more memory we hold, so
 * `HEAD` and the tracked names are asked for again only after git's own files have changed.
 */
export class Checkout {
  readonly #place: GitPlace;
  #last: { state: string | undefined; tracked: Listing } | undefined;
  #lastUntracked: string[] | undefined;
  /** While `presuming`: what stands for the untracked names, and git's answer once a listing has called for it. */
  #presumption: { readonly names: string[]; actual?: Promise<string[]> } | undefined;

  constructor(place: GitPlace) {
    this.#place = place;
  }

  async list(signal?: AbortSignal): Promise<Listing> {
    if (this.#presumption) this.#presumption.actual ??= this.#untracked(signal);
    const untracked = this.#presumption?.names ?? this.#untracked(signal);
    const state = stateOf(this.#place);
    let last = this.#last;
    if (state === undefined || last?.state !== state) last = { state, tracked: await this.#tracked(signal) };
    this.#last = last;
    return { ...last.tracked, parts: [...last.tracked.parts, untracked] };
  }

  /**
   * Git takes longer to look for untracked files than we take for the status of all others, and it mostly finds the same
   * as last time. So `work` goes ahead with those while git looks, and is run again if they were wrong. It must be all
   * that uses the checkout meanwhile.
   */
  async presuming<T>(work: () => Promise<T>): Promise<T> {
    const names = this.#lastUntracked;
    if (!names) return work();
    this.#presumption = { names };
    try {
      const result = work();
      await result.catch(() => {});
      const { actual } = this.#presumption;
      if (!actual || isDeepStrictEqual(await actual, names)) return await result;
      this.#presumption = { names: await actual, actual };
      return await work();
    } finally {
      this.#presumption = undefined;
    }
  }

  #untracked(signal?: AbortSignal): Promise<string[]> {
    const listing = this.#names(["--others", "--exclude-standard"], signal);
    // A failure surfaces when the listing is awaited, unless another has ended the scan before.
    listing.then((names) => (this.#lastUntracked = names)).catch(() => {});
    return listing;
  }

  async #tracked(signal?: AbortSignal): Promise<Listing> {
    const [head, paths] = await Promise.all([
      git(this.#place, ["rev-parse", "--show-object-format", "--verify", "--quiet", "HEAD^{commit}"], { signal }),
      this.#names(["--cached"], signal),
    ]);
    const [format, commit = ""] = head.output.split("\n");
    return {
      commit: isObjectId(commit) ? commit : null,
      format: format === "sha256" ? format : "sha1",
      parts: [paths],
    };
  }

  async #names(which: readonly string[], signal?: AbortSignal): Promise<string[]> {
    return records(await gitOutput(this.#place, ["ls-files", "-z", ...which], { signal }));
  }
}

/**
 * What `HEAD` stands for, read without the cost of a process: an id, or the reference to a packed branch. It is
 * `undefined` where only git can tell.
 */
export function headOf({ gitFolder, commonFolder }: GitPlace): string | undefined {
  try {
    const head = readFileSync(join(gitFolder, "HEAD"), "utf8").trim();
    const branch = /^ref: (refs\/heads\/[^.].*)/.exec(head)?.[1];
    const loose = branch && join(commonFolder, branch);
    const target = loose && existsSync(loose) ? readFileSync(loose, "utf8").trim() : head;
    // Neither an id nor a packed branch: a chain of symbolic refs, or a reftable, whose HEAD names ".invalid".
    return isObjectId(target) || (branch && target === head) ? target : undefined;
  } catch {
    return undefined;
  }
}

/** Changes whenever the index or `HEAD` does. It is `undefined` where that cannot be promised. */
function stateOf(place: GitPlace): string | undefined {
  try {
    const target = headOf(place);
    const files = [join(place.gitFolder, "index"), join(place.commonFolder, "packed-refs")];
    const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
    if (target === undefined || stats.some((each) => each && !isSettled(each, Date.now()))) return undefined;
    return JSON.stringify([target, stats.map((each) => each && [each.size, each.mtimeMs, each.ctimeMs, each.ino])]);
  } catch {
    return undefined;
  }
}
