// Coverage is often older than the code: from CI, from another version, or from before the last edit. The file that it
// measured is gone, but its executable lines fall on code only when they are shifted by the right amount, and its
// functions on their heads. The likeliest shifts are found with the Viterbi algorithm.
import { append } from "../base/memo.ts";
import { isCode } from "../code/code-line.ts";
import type { FileCoverage } from "./coverage.ts";
import type { Head } from "./heads.ts";

const MAX_SHIFT = 150;
/** Bounds the memory. Lines beyond these keep the last shift. */
const MAX_LANDMARKS = 20_000;
/** What it costs that an executable line falls on no code, that a function misses its head, and that the shift changes. */
const COSTS = { line: 1, name: 2, change: 1.75, perLineOfChange: 0.01 };

/** A line of the measured file that must hold code, and the heads of which it must be in one. */
interface Landmark {
  readonly line: number;
  readonly heads?: readonly Head[];
}

function landmarksOf({ lines, functions, blockEnds }: FileCoverage, heads: readonly Head[]): Landmark[] {
  // V8 lists every line of a file, so that none tells where code was.
  const listsAll = [...lines.keys()].every((line) => line <= lines.size);
  const landmarks: Landmark[] = Array.from(blockEnds ?? (listsAll ? [] : lines.keys()), (line) => ({ line }));
  const byName = new Map<string, Head[]>();
  for (const head of heads) for (const name of head.names) append(byName, name, head);
  for (const record of functions) {
    const namesakes = byName.get(record.name);
    if (namesakes) landmarks.push({ line: record.line, heads: namesakes });
  }
  return landmarks;
}

function likeliestShifts(landmarks: readonly Landmark[], costOf: (mark: Landmark, shift: number) => number): number[] {
  const width = 2 * MAX_SHIFT + 1;
  const totals = new Float64Array(width).fill(Infinity);
  totals[MAX_SHIFT] = 0;
  const origins = new Uint16Array(landmarks.length * width);
  let best = MAX_SHIFT;
  for (const [step, landmark] of landmarks.entries()) {
    const [from, lowest] = [best, totals[best]!];
    for (let state = 0; state < width; state++) {
      const changed = lowest + COSTS.change + COSTS.perLineOfChange * Math.abs(state - from);
      origins[step * width + state] = changed < totals[state]! ? from : state;
      totals[state] = Math.min(changed, totals[state]!) + costOf(landmark, state - MAX_SHIFT);
    }
    for (let state = 0; state < width; state++) if (totals[state]! < totals[best]!) best = state;
  }
  const shifts: number[] = [];
  for (let step = landmarks.length - 1; step >= 0; best = origins[step-- * width + best]!)
    shifts[step] = best - MAX_SHIFT;
  return shifts;
}

/** The coverage with its lines where they now stand in `source`. */
export function followMoves(file: FileCoverage, source: readonly string[], heads: readonly Head[]): FileCoverage {
  const holdsCode = source.map(isCode);
  const costOf = ({ line, heads }: Landmark, shift: number) => {
    const at = line + shift;
    if (heads) return heads.some(({ start, body }) => start <= at && at <= body) ? 0 : COSTS.name;
    return holdsCode[at - 1] ? 0 : COSTS.line;
  };
  const landmarks = landmarksOf(file, heads);
  // One stray landmark, such as a nested function with another's name, is no reason to look.
  if (landmarks.reduce((sum, landmark) => sum + costOf(landmark, 0), 0) <= COSTS.name) return file;

  landmarks.sort((a, b) => a.line - b.line).splice(MAX_LANDMARKS);
  const shifts = likeliestShifts(landmarks, costOf);
  const moved = (line: number) => {
    let [low, high] = [0, landmarks.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (landmarks[middle]!.line <= line) low = middle;
      else high = middle - 1;
    }
    return line + shifts[low]!;
  };
  return {
    path: file.path,
    lines: new Map(Array.from(file.lines, ([line, ran]) => [moved(line), ran])),
    functions: file.functions.map((record) => ({ ...record, line: moved(record.line) })),
  };
}
