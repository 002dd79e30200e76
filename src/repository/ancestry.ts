import { MAX_COMMITS } from "../base/limits.ts";
import { type GitPlace, gitOutput } from "./git.ts";

/** More than lie between most two commits that are asked for in a row, and read in a few milliseconds. */
const COMMITS_PER_READ = 500;
const MAX_KNOWN = 10 * MAX_COMMITS;

interface Link {
  readonly id: string;
  readonly time: number;
  readonly parents: readonly string[];
}

/**
 * Lists commits as `git rev-list --no-merges` does. That takes git a tenth of a second, and an evaluation asks it of one
 * commit after another, with nearly the same answer. So from the second on, the graph is kept and walked here.
 */
export class Ancestry {
  readonly #place: GitPlace;
  #known: Map<string, Link> | undefined;

  constructor(place: GitPlace) {
    this.#place = place;
  }

  /** The commit and its ancestors, without merges, newest first, `MAX_COMMITS` at most. */
  async of(commit: string, signal?: AbortSignal): Promise<string[]> {
    if (!this.#known) {
      this.#known = new Map();
      return this.#revList(["--no-merges", `--max-count=${MAX_COMMITS}`], [commit], signal);
    }
    if (this.#known.size > MAX_KNOWN) this.#known = new Map();
    return this.#walk(commit, this.#known, signal);
  }

  async #walk(commit: string, known: Map<string, Link>, signal?: AbortSignal): Promise<string[]> {
    const ids: string[] = [];
    const seen = new Set<string>();
    /** The newest first, and of equally new ones the first that was found. */
    const queue: Link[] = [];
    let count = known.size === 0 ? MAX_COMMITS : COMMITS_PER_READ;
    for (let found: readonly string[] = [commit]; ids.length < MAX_COMMITS; ) {
      for (const id of found) {
        if (seen.has(id)) continue;
        seen.add(id);
        if (!known.has(id)) {
          // Git goes on from where this walk stands. It may not get as far as this commit, which is then asked for alone.
          await this.#read([id, ...queue.map((link) => link.id)], count, known, signal);
          if (!known.has(id)) await this.#read([id], COMMITS_PER_READ, known, signal);
          count = Math.min(2 * count, MAX_COMMITS);
        }
        const link = known.get(id)!;
        queue.splice(queue.findLastIndex(({ time }) => time >= link.time) + 1, 0, link);
      }
      const newest = queue.shift();
      if (!newest) break;
      if (newest.parents.length < 2) ids.push(newest.id);
      found = newest.parents;
    }
    return ids;
  }

  async #read(tips: readonly string[], count: number, known: Map<string, Link>, signal?: AbortSignal): Promise<void> {
    for (const line of await this.#revList(["--timestamp", "--parents", `--max-count=${count}`], tips, signal)) {
      const [time, id, ...parents] = line.split(" ");
      known.set(id!, { id: id!, time: Number(time), parents });
    }
  }

  async #revList(options: readonly string[], tips: readonly string[], signal?: AbortSignal): Promise<string[]> {
    const input = `${tips.join("\n")}\n`;
    const output = await gitOutput(this.#place, ["rev-list", ...options, "--stdin", "--"], { input, signal });
    return output.split("\n").slice(0, -1);
  }
}
