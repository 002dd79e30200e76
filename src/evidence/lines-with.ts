import type { Corpus } from "../index/corpus.ts";
import type { Subject } from "./signal.ts";

const SHOWN_LINES = 3;

/** The first few lines of the target's unit that hold `text`, once `spell` has rewritten them. */
export function linesWith(
  corpus: Corpus,
  { unit, lines }: Subject,
  text: string,
  spell = (line: string) => line,
): number[] {
  const { startLine, endLine } = corpus.unit(unit);
  const found: number[] = [];
  for (let line = startLine; line <= Math.min(endLine, lines.length) && found.length < SHOWN_LINES; line++) {
    if (spell(lines[line - 1]!).includes(text)) found.push(line);
  }
  return found;
}
