import { oncePer, remember } from "../base/memo.ts";
import type { Corpus } from "../index/corpus.ts";
import { partsOf, termsOf } from "../text/terms.ts";
import type { Query } from "./query.ts";
import { SHOWN_WORDS, sharedWords, type Telling, termsInCode } from "./shared-words.ts";
import type { Finding, Subject } from "./signal.ts";

const SHOWN_LINES = 3;
const COMPARED_LINES = 6;
const READ_COLUMNS = 400;
/** More than are shown, since a compound stands for its parts. */
const SOUGHT_TERMS = 3 * SHOWN_WORDS;
/** The letter that a stem may end in though its word does not: "copi" of "copy", "visibl" of "visibility". */
const STEM_ENDING = /(?<=...)i$|(?<=b)l$/;

/** A unit's lines, with those of the units inside it blanked. */
function ownLines(corpus: Corpus, { file, unit, lines }: Subject): string[] {
  const { startLine, endLine } = corpus.unit(unit);
  const own = lines.slice(startLine - 1, endLine);
  for (let inner = unit + 1; corpus.fileOf[inner] === file && corpus.unit(inner).startLine <= endLine; inner++) {
    own.fill("", Math.max(0, corpus.unit(inner).commentLine - startLine), corpus.unit(inner).endLine - startLine + 1);
  }
  return own;
}

/** Some letters that a line with the term has in a row, however it joins the parts of a compound. */
const lettersOf = oncePer(({ term }: Telling) => {
  const parts = term.compound ? partsOf(term.word) : [];
  const longest = parts.reduce((a, b) => (b.length > a.length ? b : a), "");
  return (longest || term.text).replace(STEM_ENDING, "");
});

const searchable = oncePer((lines: readonly string[]) => lines.join("\n").toLowerCase());

/** The rows with most of some terms, among the first few that a search for their letters finds, the rarest first. */
function richestRows(lines: readonly string[], wanted: readonly Telling[]): number[] {
  const text = searchable(lines);
  const weights = new Map<number, number>();
  const weigh = (row: number) => {
    const terms = termsOf(lines[row]!.slice(0, READ_COLUMNS));
    return wanted.reduce((sum, { term, weight }) => sum + (terms.includes(term.text) ? weight : 0), 0);
  };
  let found = 0;
  for (const letters of wanted.map(lettersOf)) {
    for (let row = -1, end = -1; found < COMPARED_LINES; ) {
      const at = text.indexOf(letters, end + 1);
      if (at < 0 || row === lines.length - 1) break;
      while (end < at && row < lines.length - 1) end += lines[++row]!.length + 1;
      if (!weights.has(row) && remember(weights, row, weigh) > 0) found++;
    }
  }
  const rows = [...weights.keys()].filter((row) => weights.get(row)! > 0);
  return rows.sort((a, b) => weights.get(b)! - weights.get(a)! || a - b).slice(0, SHOWN_LINES);
}

/** The words that a unit, or with `isWhole` its whole file, shares with the report. */
export function explainWords(query: Query, target: Subject, isWhole = false): Finding | undefined {
  const { corpus } = query;
  const { file, unit } = target;
  const inFile = isWhole || !corpus.ranked[unit];
  const terms: string[] = [];
  for (const { text, files, units } of termsInCode(query)) {
    if (files.includes(file) && (inFile || units.includes(unit)) && terms.push(text) === SOUGHT_TERMS) break;
  }
  const shared = sharedWords(query, terms);
  if (!shared) return undefined;
  const { name, startLine } = corpus.unit(unit);
  const rows = richestRows(inFile ? target.lines : ownLines(corpus, target), shared.shown);
  return {
    reason: `${target.isFile && name ? `${name} shares` : "shares"} ${shared.reason} with the report`,
    spans: shared.spans,
    lines: rows.map((row) => row + (inFile ? 1 : startLine)),
  };
}
