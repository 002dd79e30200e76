// Code as a model reads it. Each line starts with its number, so no text of a repository can pass for a heading.
import type { Corpus } from "../index/corpus.ts";
import { excerpt } from "../text/lines.ts";
import { printable } from "../text/printable.ts";

/** The rest of a longer line is data. */
const MAX_COLUMNS = 300;
const MAX_NAME = 80;

export const GAP = "…";

export function pathIn(corpus: Corpus, file: number): string {
  return printable(corpus.files[file]!.path);
}

/** `FIRST-LAST name`, for a list under a file's path. */
export function spanAndName(corpus: Corpus, unit: number): string {
  const { startLine, endLine, name, kind } = corpus.unit(unit);
  const label = printable(excerpt(name, MAX_NAME));
  const isOwnName = label !== "" && kind !== "fields";
  return `${startLine}-${endLine} ${isOwnName ? label : `${label} (${kind})`.trim()}`;
}

/** `path:FIRST-LAST` */
export function addressOf(corpus: Corpus, unit: number): string {
  const { startLine, endLine } = corpus.unit(unit);
  return `${pathIn(corpus, corpus.fileOf[unit]!)}:${startLine}-${endLine}`;
}

/** `path:FIRST-LAST name` */
export function headingOf(corpus: Corpus, unit: number): string {
  return `${pathIn(corpus, corpus.fileOf[unit]!)}:${spanAndName(corpus, unit)}`;
}

/** Tabs stay as they are, because an agent quotes the code in its edits. */
export function numbered(number: number, line: string): string {
  const shown = line.length > MAX_COLUMNS ? line.slice(0, MAX_COLUMNS) + GAP : line;
  return `${number}\t${shown.split("\t").map(printable).join("\t")}`;
}

/** The lines with the ascending `numbers`, and a mark wherever some up to `lastLine` are left out. */
export function listing(lines: readonly string[], numbers: readonly number[], lastLine: number): string[] {
  return numbers.flatMap((number, i) => {
    const line = numbered(number, lines[number - 1] ?? "");
    return (numbers[i + 1] ?? lastLine + 1) > number + 1 ? [line, GAP] : line;
  });
}

/** A line for each file, with its units in the order of their lines. */
export function namesByFile(corpus: Corpus, units: readonly number[]): string[] {
  const files = new Set(units.map((unit) => corpus.fileOf[unit]!));
  return Array.from(files, (file) => {
    const own = units.filter((unit) => corpus.fileOf[unit] === file).sort((a, b) => a - b);
    return `${pathIn(corpus, file)}: ${own.map((unit) => spanAndName(corpus, unit)).join(", ")}`;
  });
}
