// Chooses what to read of a long report, so that no later step's cost depends on its size.
import type { Span } from "../text/span.ts";

export const MAX_SEARCHED_CHARS = 100_000;

const BLOCK = 2000;
/** How much of two failures is compared to tell whether one repeats the other. */
const COMPARED_CHARS = 200;
/** People write above and below what they paste. */
const [HEAD_BLOCKS, TAIL_BLOCKS] = [4, 2];
/** A trace follows its heading, or, in Python, leads up to its message. */
const AROUND = [0, 1, -1, 2];

/** The most telling first. */
const FAILURES = [
  /Traceback \(most|Caused by:|panicked at|panic: |fatal error|Sanitizer:|DATA RACE|freed by|[Uu]nhandled exception|Fatal |received signal|\[running\]|^E {3}|--- FAIL|Assertion/m,
  /(?:Error|Exception)\b|error(?:\[\w+\]| [A-Z]+\d+)?:|FAIL|FATAL|Segmentation fault|[✕✖●]/,
  /ERROR|\b(?:error|failed|failure|cannot|fatal)\b/,
  /WARN|[Ww]arning/,
];

/** The whole of a short text. Of a long one: its ends and the surroundings of its failures, repeated ones last. */
export function focus(text: string): Span[] {
  if (text.length <= MAX_SEARCHED_CHARS) return [{ start: 0, end: text.length }];
  const count = Math.ceil(text.length / BLOCK);
  const kept = new Set<number>();
  const keep = (block: number) => block >= 0 && block < count && kept.add(block);
  for (let block = 0; block < HEAD_BLOCKS; block++) keep(block);
  for (let block = 1; block <= TAIL_BLOCKS; block++) keep(count - block);
  const hasRoom = () => (kept.size + AROUND.length) * BLOCK <= MAX_SEARCHED_CHARS;
  for (const failure of FAILURES) {
    const blocks = hasRoom() ? failingBlocks(text, failure) : [];
    // From both ends: the first failure is often the cause, and the last is the one that ended the run.
    for (let turn = 0; turn < blocks.length && hasRoom(); turn++) {
      const block = blocks.at(fromBothEnds(turn))!;
      for (const step of AROUND) keep(block + step);
    }
  }
  for (let block = 0; block < count && hasRoom(); block++) keep(block);

  const spans: Span[] = [];
  for (const block of [...kept].sort((a, b) => a - b)) {
    const start = kept.has(block - 1) ? spans.pop()!.start : lineStart(text, block * BLOCK);
    spans.push({ start, end: lineStart(text, (block + 1) * BLOCK) });
  }
  return spans;
}

/** 0, -1, 1, -2 and so on. */
function fromBothEnds(turn: number): number {
  return turn % 2 === 0 ? turn / 2 : -(turn + 1) / 2;
}

/** Blocks with a failure that, numbers aside, no earlier block has. */
function failingBlocks(text: string, failure: RegExp): number[] {
  const pattern = new RegExp(failure, `${failure.flags}g`);
  const seen = new Set<string>();
  const blocks: number[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const line = text.slice(match.index, match.index + COMPARED_CHARS).split("\n", 1)[0]!;
    const shape = line.replace(/\d[\da-fx-]*/g, "");
    const block = Math.floor(match.index / BLOCK);
    pattern.lastIndex = match.index + Math.max(line.length, 1);
    if (seen.has(shape) || blocks.at(-1) === block) continue;
    seen.add(shape);
    blocks.push(block);
  }
  return blocks;
}

/** The start of the line around an offset, unless that is far away. */
function lineStart(text: string, offset: number): number {
  if (offset >= text.length) return text.length;
  const from = Math.max(0, offset - BLOCK / 4);
  const newline = text.slice(from, offset).lastIndexOf("\n");
  return newline < 0 ? offset : from + newline + 1;
}
