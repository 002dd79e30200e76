import { memoized } from "../base/memo.ts";
import type { RunControl } from "../base/progress.ts";
import type { Rename } from "../repository/ranges.ts";
import type { Commit, Repository } from "../repository/snapshot.ts";
import { DraftWriter } from "./draft-writer.ts";
import { keyOf } from "./keys.ts";
import { type Store, without } from "./store.ts";
import { ascending, type Postings, type View } from "./view.ts";

const CommitColumn = { length: 0, time: 1, paths: 2, fix: 3 } as const;
/** A commit of more files is a rename, a reformatting or a release, and says nothing about any of them. */
const MAX_PATHS = 40;
const MAX_MESSAGE = 2000;
const COMMITS_PER_READ = 2500;
const FIX = /\b(?:fix|bug|regress|crash|error|fail|issue|incorrect|wrong|broken|close[sd]|resolve)/i;

const MAX_SUBJECT = 120;
const SECONDS_PER_DAY = 86_400;

/** A commit's first record. Its renames are the second, since they can be thousands and are seldom needed. */
type CommitRecord = [subject: string, paths: readonly string[]];

/** The commits before a snapshot, newest first: their messages, searchable, and the files that they changed. */
export class History {
  readonly size: number;
  /** Per commit: the terms in its message, the files that it changed, and 1 if it says that it is a fix. */
  readonly messageLengths: Uint32Array;
  readonly pathCounts: Uint32Array;
  readonly fixes: Uint32Array;
  /** The commits that changed a file, under its present name or an earlier one, newest first. */
  readonly changesOf = memoized((path: string): readonly number[] => this.changesFrom(0, path));
  private readonly renamesIn = memoized((commit: number) => {
    const renames: Rename[] = JSON.parse(this.view.records(commit)[1]!);
    return { newPaths: new Map(renames), oldPaths: new Map(renames.map(([from, to]) => [to, from])) };
  });
  private readonly times: Uint32Array;
  private readonly ids: readonly string[];
  private readonly view: View;

  constructor(ids: readonly string[], view: View) {
    this.ids = ids;
    this.view = view;
    this.size = ids.length;
    this.messageLengths = view.column(CommitColumn.length);
    this.pathCounts = view.column(CommitColumn.paths);
    this.fixes = view.column(CommitColumn.fix);
    this.times = view.column(CommitColumn.time);
  }

  postings(term: string): Postings {
    return this.view.postings(keyOf("body", term));
  }

  /** How long before the newest commit it was made. */
  ageInDays(commit: number): number {
    return Math.max(0, this.times[0]! - this.times[commit]!) / SECONDS_PER_DAY;
  }

  /** Its files have the names that they have now. */
  commit(commit: number): { id: string; subject: string; paths: readonly string[] } {
    const [subject, paths]: CommitRecord = JSON.parse(this.view.records(commit)[0]!);
    return { id: this.ids[commit]!, subject, paths: [...new Set(paths.map((path) => this.pathNow(commit, path)))] };
  }

  private commitsWith(field: "path" | "renamed", path: string): number[] {
    return ascending(this.view.documents(keyOf(field, path)));
  }

  /** The changes, from the commit `newest` back, of the file that had this path then. */
  private changesFrom(newest: number, path: string): number[] {
    const changes = this.commitsWith("path", path).filter((commit) => commit >= newest);
    for (const commit of this.commitsWith("renamed", path)) {
      const oldPath = commit >= newest && this.renamesIn(commit).oldPaths.get(path);
      if (oldPath) return ascending([...new Set([...changes, ...this.changesFrom(commit + 1, oldPath)])]);
    }
    return changes;
  }

  /** What has become of a path by the renames of the commit `oldest` and of those after it. */
  private pathNow(oldest: number, path: string): string {
    for (const commit of this.commitsWith("renamed", path).reverse()) {
      const newPath = commit <= oldest && this.renamesIn(commit).newPaths.get(path);
      if (newPath) return this.pathNow(commit - 1, newPath);
    }
    return path;
  }
}

/** Reads those of these commits that the store lacks. Equal keys stand for equal lists. */
export async function loadHistory(
  repository: Repository,
  store: Store,
  ids: readonly string[],
  key: string,
  { signal, onProgress }: RunControl,
): Promise<History | undefined> {
  const writer = new DraftWriter();
  const { view, absent } = await store.view(
    key,
    () => ids,
    async (missing, add) => {
      let done = 0;
      const read = async (start: number) => {
        const group = missing.slice(start, start + COMMITS_PER_READ).map((position) => ids[position]!);
        for (const one of await repository.commits(group, signal)) if (!one.lacksTrees) writeCommit(writer, one);
        await add(writer.take());
        done += group.length;
        onProgress?.({ stage: "Reading history", done, total: missing.length });
      };
      // Comparing trees is most of the cost, and one git process does that on one core.
      const groups = Math.ceil(missing.length / COMMITS_PER_READ);
      await Promise.all(Array.from({ length: groups }, (_, group) => read(group * COMMITS_PER_READ)));
    },
  );
  return view.size > 0 ? new History(without(ids, absent), view) : undefined;
}

/** As much of a commit as counts as history. */
export function condensed({ id, time, message, paths, renames }: Commit): Commit {
  return { id, time, message: message.slice(0, MAX_MESSAGE), paths: paths.length > MAX_PATHS ? [] : paths, renames };
}

export function writeCommit(writer: DraftWriter, commit: Commit): void {
  const { id, time, message: text, paths: kept, renames = [] } = condensed(commit);
  const subject = text.split("\n", 1)[0]!.slice(0, MAX_SUBJECT);
  const length = writer.addText("body", text);
  for (const path of kept) writer.addName("path", path);
  for (const path of renames.flat()) writer.addName("renamed", path);
  writer.endDocument([length, time, kept.length, Number(FIX.test(subject))]);
  writer.endEntry(id, [[subject, kept] satisfies CommitRecord, renames]);
}
