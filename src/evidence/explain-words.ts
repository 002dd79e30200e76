import { memoized, oncePer } from "../base/memo.ts";
import type { Corpus } from "../index/corpus.ts";
import { partsOf, termsOf } from "../text/terms.ts";
import type { Query } from "./query.ts";
import { sharedWords, type Telling, termsInCode } from "./shared-words.ts";
import type { Finding, Subject } from "./signal.ts";

const SHOWN_LINES = 3;
/** Of the lines with a word, this many are compared for what else they hold. */
const COMPARED_LINES = 6;
const READ_MATCHES = 200;
/** More than are shown, since a compound stands for its parts and filler is passed over. */
const SOUGHT_TERMS = 16;
const LONGEST_WORD = 64;
/** The letter that a stem may end in though its word does not: "copi" of "copy", "size" of "sizing". */
const STEM_ENDING = /(?<=...)[ie]$|(?<=b)l$/;

/** A unit's lines from its comment on, with those of the units inside it blanked. */
function ownLines(corpus: Corpus, { file, unit, lines }: Subject): string[] {
  const { commentLine, endLine } = corpus.unit(unit);
  const own = lines.slice(commentLine - 1, endLine);
  for (let inner = unit + 1; corpus.fileOf[inner] === file && corpus.unit(inner).startLine <= endLine; inner++) {
    const { commentLine: first, endLine: last } = corpus.unit(inner);
    own.fill("", Math.max(0, first - commentLine), last - commentLine + 1);
  }
  return own;
}

/** Some letters that a line with the term has in a row, however it joins the parts of a compound. */
const lettersOf = oncePer(({ term }: Telling) => {
  const parts = term.compound ? partsOf(term.word) : [];
  const longest = parts.reduce((a, b) => (b.length > a.length ? b : a), "");
  return new RegExp((longest || term.text).replace(STEM_ENDING, ""), "gi");
});

/** The identifier or word around an offset. */
function wordAt(text: string, offset: number): string {
  // A pattern that is anchored at its end would be tried from every start.
  let start = offset;
  while (start > 0 && offset - start < LONGEST_WORD && /\w/.test(text[start - 1]!)) start--;
  return text.slice(start, offset) + /^[\w\u00c0-\uffff]*/.exec(text.slice(offset, offset + LONGEST_WORD))![0];
}

/** The first few rows that hold a term. Splitting every line into terms would take far longer than a search. */
const rowsIn = oncePer((lines: readonly string[]) => {
  const text = lines.join("\n");
  return memoized((wanted: Telling) => {
    const rows = new Set<number>();
    let [row, end, tries] = [0, lines[0]?.length ?? 0, 0];
    for (const { index } of text.matchAll(lettersOf(wanted))) {
      while (end < index) end += lines[++row]!.length + 1;
      if (termsOf(wordAt(text, index)).includes(wanted.term.text)) rows.add(row);
      if (rows.size === COMPARED_LINES || ++tries === READ_MATCHES) break;
    }
    return [...rows];
  });
});

/** A few rows that hold all the words between them, those with most weight first. */
function coveringRows(words: readonly Telling[], rowsOf: (word: Telling) => readonly number[]): number[] {
  const held = (row: number) => words.filter((word) => rowsOf(word).includes(row));
  const weigh = (row: number) => held(row).reduce((sum, { weight }) => sum + weight, 0);
  const rows = [...new Set(words.flatMap(rowsOf))].sort((a, b) => weigh(b) - weigh(a) || a - b);
  const chosen = new Set(words.map((word) => rows.find((row) => rowsOf(word).includes(row))!));
  for (const row of rows) if (chosen.size < SHOWN_LINES) chosen.add(row);
  return [...chosen];
}

type Extent = "unit" | "file";

/** The most telling of the report's terms that the index has for a unit or its file. */
export function termsHeld(query: Query, { file, unit }: Pick<Subject, "file" | "unit">, extent: Extent): string[] {
  const terms: string[] = [];
  for (const { text, files, units } of termsInCode(query)) {
    if (files.includes(file) && (extent === "file" || units.includes(unit))) terms.push(text);
    if (terms.length === SOUGHT_TERMS) break;
  }
  return terms;
}

/** Of the report's terms in the target's unit, or in its whole file, the most telling, each with a line that has it. */
export function wordsShared(query: Query, target: Subject, extent: Extent): Required<Finding> | undefined {
  const { corpus } = query;
  const inFile = extent === "file";
  const rowsOf = rowsIn(inFile ? target.lines : ownLines(corpus, target));
  // A file that has changed since it was listed has no lines to go by.
  const isHeld = (word: Telling) => target.lines.length === 0 || rowsOf(word).length > 0;
  const shared = sharedWords(query, termsHeld(query, target, extent), isHeld);
  if (!shared) return undefined;
  const firstLine = inFile ? 1 : corpus.unit(target.unit).commentLine;
  const rows = target.lines.length > 0 ? coveringRows(shared.shown, rowsOf) : [];
  return { reason: shared.reason, spans: shared.spans, lines: rows.map((row) => firstLine + row) };
}

/** The words that a unit, or with `isWhole` its whole file, shares with the report. */
export function explainWords(query: Query, target: Subject, isWhole = false): Finding | undefined {
  const { corpus } = query;
  const extent = isWhole || !corpus.ranked[target.unit] ? "file" : "unit";
  const { name } = corpus.unit(target.unit);
  const shares = target.isFile && name && extent === "unit" ? `${name} shares` : "shares";
  const shared = wordsShared(query, target, extent);
  if (shared) return { ...shared, reason: `${shares} ${shared.reason} with the report` };
  const sharesSome = termsHeld(query, target, extent).length > 0;
  return sharesSome ? { reason: `${shares} only common words with the report` } : undefined;
}
