import { diffArrays } from "diff";
import { indentOf, isCode } from "../../code/code-line.ts";

/** The work grows with the square of this. Beyond it, a file counts as rewritten. */
const MAX_EDITS = 1500;

/** Lines of code that replace others. `at` is the index in the new text of the first line after what stayed. */
export interface LineChange {
  readonly at: number;
  readonly added: number[];
  readonly removed: string[];
}

/** For each line of `before`, its index in `after`, or -1. Only code is matched. */
export function matchLines(before: readonly string[], after: readonly string[], indentMatters: boolean): Int32Array {
  const keysOf = (lines: readonly string[]) =>
    lines.map((line) => (isCode(line) ? `${indentMatters ? indentOf(line) : ""}${line.trim()}` : ""));
  const [old, now] = [keysOf(before), keysOf(after)];
  // A line that the other side lacks cannot match, and without those the search is short.
  const sharedIn = (keys: string[], others: Set<string>) =>
    [...keys.keys()].filter((i) => keys[i] && others.has(keys[i]));
  const [from, to] = [sharedIn(old, new Set(now)), sharedIn(now, new Set(old))];
  const parts = diffArrays(
    from.map((i) => old[i]),
    to.map((i) => now[i]),
    { maxEditLength: MAX_EDITS },
  );
  const matched = new Int32Array(before.length).fill(-1);
  let [i, j] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) matched[from[i + step]!] = to[j + step]!;
    if (!added) i += count;
    if (!removed) j += count;
  }
  return matched;
}

/** The changes of code between two texts. Comments, blank lines and line ends do not count. */
export function lineChanges(before: readonly string[], after: readonly string[], indentMatters: boolean): LineChange[] {
  const matched = matchLines(before, after, indentMatters);
  const changes: LineChange[] = [];
  let change: LineChange = { at: 0, added: [], removed: [] };
  for (let index = 0; index <= before.length; index++) {
    const kept = matched[index] ?? after.length;
    if (kept < 0) {
      if (isCode(before[index]!)) change.removed.push(before[index]!);
      continue;
    }
    for (let line = change.at; line < kept; line++) if (isCode(after[line]!)) change.added.push(line);
    if (change.added.length + change.removed.length > 0) changes.push(change);
    change = { at: kept + 1, added: [], removed: [] };
  }
  return changes;
}
