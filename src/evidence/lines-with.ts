// Finds the lines that a reason rests on.
import type { Corpus } from "../index/corpus.ts";
import { lastName } from "../text/names.ts";
import type { Span } from "../text/span.ts";
import { WordScanner } from "../text/words.ts";
import type { Subject } from "./signal.ts";

/** How many lines of the code, and spans of the report, a reason gives for one word or name. */
const SHOWN_LINES = 3;
export const SHOWN_SPANS = 3;
const MAX_RUN_LINES = 5;
/** A word that a unit repeats is tried at this many places as the start of a run. */
const MAX_RUN_STARTS = 20;

/** The first few lines of the target's unit that hold a text or pass a test. */
export function linesWith(
  corpus: Corpus,
  { unit, lines }: Subject,
  wanted: string | ((line: string) => boolean),
): number[] {
  const { commentLine, startLine, endLine } = corpus.unit(unit);
  const holds = typeof wanted === "string" ? (line: string) => line.includes(wanted) : wanted;
  const search = (first: number, last: number) => {
    const found: number[] = [];
    for (let line = first; line <= Math.min(last, lines.length) && found.length < SHOWN_LINES; line++) {
      if (holds(lines[line - 1]!)) found.push(line);
    }
    return found;
  };
  const inCode = search(startLine, endLine);
  return inCode.length > 0 ? inCode : search(commentLine, startLine - 1);
}

/** The lines that hold a name as a whole word. */
export function linesNaming(corpus: Corpus, target: Subject, name: string): number[] {
  const word = new RegExp(`(?<!\\w)${lastName(name).replace(/[^\w\u0080-\uffff]/g, "\\$&")}(?!\\w)`);
  return name ? linesWith(corpus, target, (line) => word.test(line)) : [];
}

/** The line that gives the target's unit its name, if one does. */
export function definitionLine(corpus: Corpus, target: Subject): number[] {
  return linesNaming(corpus, target, corpus.unit(target.unit).name).slice(0, 1);
}

export interface SharedRun extends Span {
  readonly words: readonly string[];
  readonly lines: readonly number[];
}

/** For each of some spans of a text, its longest run of words that stand in a row in the target's unit too. */
export function sharedRuns(
  corpus: Corpus,
  { unit, lines }: Subject,
  text: string,
  spans: readonly Span[],
): SharedRun[] {
  const { commentLine, endLine } = corpus.unit(unit);
  const hashes: number[] = [];
  const lineOf: number[] = [];
  for (let line = commentLine; line <= Math.min(endLine, lines.length); line++) {
    for (const scanner = new WordScanner(lines[line - 1]!); scanner.next(); lineOf.push(line))
      hashes.push(scanner.hash);
  }
  return spans.flatMap(({ start, end }) => {
    const words: (Span & { hash: number })[] = [];
    for (const scanner = new WordScanner(text, start, end); scanner.next(); ) {
      words.push({ start: scanner.start, end: scanner.end, hash: scanner.hash });
    }
    const lengthAt = (first: number, at: number) => {
      let length = 0;
      const continues = () => first + length < words.length && words[first + length]!.hash === hashes[at + length];
      while (continues() && lineOf[at + length]! < lineOf[at]! + MAX_RUN_LINES) length++;
      return length;
    };
    let best = { first: 0, at: 0, length: 0 };
    for (let first = 0; first + best.length < words.length; first++) {
      for (let at = -1, tries = 0; tries < MAX_RUN_STARTS; tries++) {
        at = hashes.indexOf(words[first]!.hash, at + 1);
        if (at < 0) break;
        const length = lengthAt(first, at);
        if (length > best.length) best = { first, at, length };
      }
    }
    const run = words.slice(best.first, best.first + best.length);
    if (run.length === 0) return [];
    return {
      start: run[0]!.start,
      end: run.at(-1)!.end,
      words: run.map((word) => text.slice(word.start, word.end)),
      lines: [...new Set(lineOf.slice(best.at, best.at + best.length))],
    };
  });
}
