import type { StructuredPatchHunk } from "diff";

/** A run of changed lines. It replaces `removed` lines from the index `at` (from 0) with `added`. */
export interface Edit {
  readonly at: number;
  readonly removed: number;
  readonly added: readonly string[];
}

/** How much context an edit may keep on each side when its whole hunk is not in the file, most first. */
const CONTEXT_SIZES = [3, 2, 1, 0];

/**
 * Finds each hunk in `lines` by its content, since published patches often carry another commit's line numbers. These
 * only choose between equal places. `unplaced` counts the edits that fit nowhere.
 */
export function placeHunks(
  lines: readonly string[],
  hunks: readonly StructuredPatchHunk[],
): { edits: Edit[]; unplaced: number } {
  const file = lines.map((line) => line.trim());
  const edits: Edit[] = [];
  let unplaced = 0;
  let drift = 0;
  let free = 0;
  for (const hunk of hunks) {
    const { old, changes } = readHunk(hunk);
    const stated = hunk.oldStart - 1;
    const start = nearest(file, old, stated + drift, free);
    if (start !== undefined) drift = start - stated;
    for (const change of changes) {
      const at = start === undefined ? placeAlone(file, old, change, stated + drift, free) : start + change.at;
      if (at === undefined || at < free) {
        unplaced++;
        continue;
      }
      edits.push({ ...change, at });
      free = at + change.removed;
    }
  }
  return { edits, unplaced };
}

/** The lines after `edits`, and the indices of those that are new. */
export function applyEdits(lines: readonly string[], edits: readonly Edit[]): { lines: string[]; added: number[] } {
  const result: string[] = [];
  const added: number[] = [];
  let next = 0;
  for (const edit of edits) {
    while (next < edit.at) result.push(lines[next++]!);
    for (const line of edit.added) added.push(result.push(line) - 1);
    next += edit.removed;
  }
  return { lines: result.concat(lines.slice(next)), added };
}

/** A hunk's old lines, trimmed, and its edits with positions among them. */
function readHunk(hunk: StructuredPatchHunk): { old: string[]; changes: Edit[] } {
  const old: string[] = [];
  const changes: { at: number; removed: number; added: string[] }[] = [];
  for (const line of hunk.lines) {
    const sign = line[0];
    if (sign === "+" || sign === "-") {
      const last = changes.at(-1);
      if (!last || last.at + last.removed < old.length) changes.push({ at: old.length, removed: 0, added: [] });
      if (sign === "+") changes.at(-1)!.added.push(line.slice(1));
      else changes.at(-1)!.removed++;
    }
    if (sign !== "+" && sign !== "\\") old.push(line.slice(1).trim());
  }
  return { old, changes };
}

function placeAlone(file: string[], old: string[], edit: Edit, hunkStart: number, free: number): number | undefined {
  for (const context of CONTEXT_SIZES) {
    const from = Math.max(0, edit.at - context);
    const wanted = old.slice(from, edit.at + edit.removed + context);
    // Blank lines and lone brackets are found anywhere.
    if (!wanted.some((line) => /\w/.test(line))) return undefined;
    const start = nearest(file, wanted, hunkStart + from, free);
    if (start !== undefined) return start + edit.at - from;
  }
  return undefined;
}

/** The start of `wanted` in `file` that is closest to `expected`, among those that end at `free` or later. */
function nearest(file: string[], wanted: string[], expected: number, free: number): number | undefined {
  const first = Math.max(0, free - wanted.length);
  const last = file.length - wanted.length;
  const centre = Math.max(first, Math.min(expected, last));
  const fits = (start: number) =>
    start >= first && start <= last && wanted.every((line, index) => file[start + index] === line);
  for (let distance = 0; distance <= last - first; distance++) {
    if (fits(centre + distance)) return centre + distance;
    if (fits(centre - distance)) return centre - distance;
  }
  return undefined;
}
