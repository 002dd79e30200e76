import { parsePatch, type StructuredPatchHunk } from "diff";
import { MAX_FILE_BYTES } from "../../base/limits.ts";
import { type GitPlace, git } from "../../repository/git.ts";

/** What a commit did to one text file. */
export interface Change {
  readonly path: string;
  /** The content before; absent for a new file. */
  readonly blob?: string;
  readonly isDeleted: boolean;
  readonly hunks: readonly StructuredPatchHunk[];
}

/** From `base` to `commit`. */
export interface CommitRange {
  readonly base: string;
  readonly commit: string;
}

const DIFF = [
  // Larger files count as binary, which bounds the output.
  ...["-c", `core.bigFileThreshold=${MAX_FILE_BYTES}`],
  ...["diff-tree", "--stdin", "--always", "--format=%x00", "--patch", "--unified=0", "--full-index", "--no-renames"],
  ...["--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=all"],
];

/** The changes of each step, read by one process. A step whose files a partial clone lacks has none. */
export async function readChanges(
  place: GitPlace,
  steps: readonly CommitRange[],
  signal?: AbortSignal,
): Promise<Change[][]> {
  if (steps.length === 0) return [];
  const input = steps.map(({ base, commit }) => `${commit} ${base}\n`).join("");
  const { status, output } = await git(place, DIFF, { input, signal });
  if (status !== 0) {
    if (steps.length === 1) return [[]];
    const half = steps.length >> 1;
    const first = await readChanges(place, steps.slice(0, half), signal);
    return first.concat(await readChanges(place, steps.slice(half), signal));
  }
  // No line of a hunk starts with either mark.
  return `\n${output}`
    .split("\n\0")
    .slice(1)
    .map((diff) => diff.split("\ndiff --git ").slice(1).flatMap(changeOf));
}

function changeOf(section: string): Change | [] {
  const blob = /^index (\w+)\.\./m.exec(section)?.[1];
  const [patch] = parsePatch(`diff --git ${section}\n`);
  if (!blob || !patch?.hunks.length) return [];
  const isNew = /^0+$/.test(blob);
  const path = (isNew ? patch.newFileName : patch.oldFileName)!.slice("a/".length);
  return { path, blob: isNew ? undefined : blob, isDeleted: patch.newFileName === "/dev/null", hunks: patch.hunks };
}
