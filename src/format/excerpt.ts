import { printable } from "../text/printable.ts";
import { type Hit, isUnit, markedLines } from "./hit.ts";

export interface ExcerptLine {
  readonly number: number;
  /** Printable, and without the indentation that it shares with the lines next to it. */
  readonly text: string;
  /** Whether it is marked; the others are context. */
  readonly matters: boolean;
}

/** More of one line than any window shows. */
const MAX_LINE_LENGTH = 400;

/** Up to `count` lines of a hit's snippet: the marked ones, filled up with the lines next to the first. */
export function excerpt(hit: Hit, count: number): ExcerptLine[] {
  if (!isUnit(hit) || hit.snippet === undefined) return [];
  const lines = hit.snippet.split(/\r?\n/);
  const textOf = (number: number) => lines[number - hit.startLine] ?? "";
  const hasCode = (number: number) => textOf(number).trim() !== "";

  const marked = markedLines(hit).filter(hasCode).slice(0, count);
  const anchor = marked[0] ?? hit.startLine;
  const context = [anchor, anchor + 1, anchor - 1, anchor + 2, anchor - 2].filter(hasCode);
  const numbers = [...new Set([...marked, ...context])].slice(0, count).sort((a, b) => a - b);

  return passages(numbers).flatMap((passage) => {
    const texts = passage.map((number) => textOf(number).slice(0, MAX_LINE_LENGTH).replaceAll("\t", "    ").trimEnd());
    const shared = Math.min(...texts.map((text) => text.length - text.trimStart().length));
    return passage.map((number, at) => ({
      number,
      text: printable(texts[at]!.slice(shared)),
      matters: marked.includes(number),
    }));
  });
}

/** Sorted line numbers in runs that skip one line at most. Indentation means something only within a run. */
function passages(numbers: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run && number - run.at(-1)! <= 2) run.push(number);
    else runs.push([number]);
  }
  return runs;
}
