// Finds the labels of translation catalogues that a report shows.
import { append, memoized, oncePer } from "../../base/memo.ts";
import type { Label } from "../../code/resources/labels.ts";
import { isCatalogue } from "../../code/resources/names.ts";
import type { Corpus } from "../../index/corpus.ts";
import { keyOf } from "../../index/keys.ts";
import type { Resources } from "../../index/resources.ts";
import type { Report } from "../../report/report.ts";
import type { Span } from "../../text/span.ts";
import { termsOfWord } from "../../text/terms.ts";
import { WordScanner } from "../../text/words.ts";

/** Quotation marks of any language, emphasis, and the steps of a menu's path. */
const QUOTATION =
  /"[^"\n]{2,200}"|(?<!\w)'[^'\n]{2,200}'(?!\w)|[«»「『【《][^«»「『【《\n]{2,200}?[«»」』】》]|`[^`\n]+ [^`\n]+`|\*[^*\n]{2,200}\*|(?<=\S (?:-?>|→|›) )[^>→›\n]{2,60}?(?= (?:-?>|→|›) |[.,]|$)/gm;
const NOT_ASCII = /[^\0-~]/;
/** Shorter words are in any code, whatever their language. */
const LONG_WORD = /^[a-z]{4,}$/;
const IDEOGRAPH = /[\u2e80-\uffef]/;
/** A pair of Chinese or Japanese characters tells about as much as this many letters. */
const LETTERS_PER_PAIR = 4;
/** How many letters a label needs to be no accident: if quoted, if it starts with a capital, and otherwise. */
const MIN_LETTERS = { quoted: 4, capitalised: 8, plain: 20 };
const MAX_VALUE_WORDS = 12;
const MAX_WORDS = 20_000;
const MAX_QUOTATIONS = 200;
const MAX_OCCURRENCES = 20;
const MAX_FOREIGN_WORDS = 100;
const CATALOGUES_PER_READ = 200;

export interface ShownLabel extends Span {
  readonly key: string;
  /** The catalogue's path. */
  readonly catalogue: string;
  readonly letters: number;
  readonly isQuoted: boolean;
}

interface Word extends Span {
  readonly text: string;
}

/** The words of all but the report's code and noise, in lower case. */
const wordsOf = oncePer(({ text, parts }: Report) => {
  const words: Word[] = [];
  const positions = new Map<string, number[]>();
  for (const { start, end } of parts.filter(({ kind }) => kind !== "noise" && kind !== "code")) {
    for (const scanner = new WordScanner(text, start, end); scanner.next() && words.length < MAX_WORDS; ) {
      const word = scanner.word.toLowerCase();
      append(positions, word, words.length);
      words.push({ text: word, start: scanner.start, end: scanner.end });
    }
  }
  return { words, positions };
});

const within = (words: readonly Word[], span: Span) =>
  words.filter(({ start, end }) => span.start <= start && end <= span.end);

/** The words of each quotation in the title and the prose. */
const quotationsOf = oncePer((report: Report): Word[][] => {
  const written = report.parts.filter(({ kind }) => kind === "title" || kind === "prose");
  const spans = written.flatMap(({ start, end }) =>
    Array.from(report.text.slice(start, end).matchAll(QUOTATION), ({ 0: quotation, index }) => ({
      start: start + index,
      end: start + index + quotation.length,
    })),
  );
  const quotations = spans.slice(0, MAX_QUOTATIONS).map((span) => within(wordsOf(report).words, span));
  return quotations.filter((words) => words.length > 0);
});

/** The position of the last word of `pieces`, if they follow one another from `first` with only values between. */
function endOfPieces(
  words: readonly Word[],
  first: number,
  pieces: readonly (readonly string[])[],
): number | undefined {
  let at = first;
  for (const [index, piece] of pieces.entries()) {
    const last = index === 0 ? at : at + MAX_VALUE_WORDS;
    while (at <= last && !piece.every((word, i) => words[at + i]?.text === word)) at++;
    if (at > last) return undefined;
    at += piece.length;
  }
  return at - 1;
}

function shownIn(report: Report, catalogue: string, [key, wording]: Label): ShownLabel | undefined {
  const { words, positions } = wordsOf(report);
  const starts = positions.get(/^\S+/.exec(wording)![0]);
  if (!starts) return undefined;
  const pieces = wording.split("\n").map((piece) => piece.split(" "));
  const own = pieces.flat();
  const letters = own.reduce((sum, word) => sum + (IDEOGRAPH.test(word) ? LETTERS_PER_PAIR : word.length), 0);
  for (const first of starts.slice(0, MAX_OCCURRENCES)) {
    const last = endOfPieces(words, first, pieces);
    if (last === undefined) continue;
    const { start } = words[first]!;
    const { end } = words[last]!;
    const isCapitalised = !/\p{Ll}/u.test(report.text[start]!);
    const isQuoted = quotationsOf(report).some((quoted) => quoted[0]!.start === start && quoted.at(-1)!.end === end);
    const isEnough =
      own.length === 1
        ? isQuoted && isCapitalised && letters >= MIN_LETTERS.quoted
        : letters >= MIN_LETTERS[isQuoted ? "quoted" : isCapitalised ? "capitalised" : "plain"];
    if (isEnough) return { key, catalogue, start, end, letters, isQuoted };
  }
  return undefined;
}

/**
 * The report's words that no code has, if they fill half of its title, of a quotation or of a message. Only such a
 * report calls for the catalogues of other languages, of which a project can have thousands.
 */
function foreignWords(report: Report, corpus: Corpus): string[] {
  const isInCode = memoized((term: string) =>
    corpus.postings(keyOf("body", term)).documents.some((unit) => !isCatalogue(corpus.pathOf(unit))),
  );
  const isForeign = ({ text }: Word) =>
    NOT_ASCII.test(text) || (LONG_WORD.test(text) && !termsOfWord(text).every(isInCode));
  const { words } = wordsOf(report);
  const spans = [...report.parts.filter(({ kind }) => kind === "title"), ...report.messages];
  const stretches = [...quotationsOf(report), ...spans.map((span) => within(words, span))];
  const isMostlyForeign = (stretch: readonly Word[]) => {
    const long = stretch.filter(({ text }) => NOT_ASCII.test(text) || LONG_WORD.test(text));
    return long.length > 0 && 2 * long.filter(isForeign).length >= long.length;
  };
  const foreign = stretches.filter(isMostlyForeign).flat();
  if (foreign.length === 0) return [];
  const distinct = new Map([...foreign, ...words].map((word) => [word.text, word]));
  return [...distinct.values()]
    .filter(isForeign)
    .slice(0, MAX_FOREIGN_WORDS)
    .map(({ text }) => text);
}

/** The catalogues that hold one of these words. */
async function cataloguesWith(words: readonly string[], resources: Resources, known: ReadonlySet<string>) {
  const found = await resources.find((path) => isCatalogue(path) && !known.has(path));
  if (found.files.length === 0) return [];
  const { labelsIn, unescaped } = await import("../../code/resources/labels.ts");
  const anyWord = new RegExp(words.join("|"), "i");
  const hasAnyWord = (text: string) => anyWord.test(/\\u/i.test(text) ? unescaped(text) : text);
  const catalogues = [];
  for (let done = 0; done < found.files.length; done += CATALOGUES_PER_READ) {
    const files = found.files.slice(done, done + CATALOGUES_PER_READ);
    for (const [i, text] of (await found.texts(files, hasAnyWord)).entries()) {
      const { path } = files[i]!;
      if (text !== "") catalogues.push({ path, labels: labelsIn(text, path) });
    }
  }
  return catalogues;
}

/** The most telling first, each key once, and none that is only a part of another. */
export async function shownLabels(report: Report, corpus: Corpus, resources: Resources): Promise<ShownLabel[]> {
  const english = (await resources.summaries()).filter(({ labels }) => labels);
  const foreign = foreignWords(report, corpus);
  const others =
    foreign.length > 0 ? await cataloguesWith(foreign, resources, new Set(english.map(({ path }) => path))) : [];
  const shown = [...english, ...others]
    .flatMap(({ path, labels = [] }) => labels.flatMap((label) => shownIn(report, path, label) ?? []))
    .sort((a, b) => Number(b.isQuoted) - Number(a.isQuoted) || b.letters - a.letters);
  const byKey = new Map<string, ShownLabel>();
  const isPart = (label: ShownLabel) =>
    [...byKey.values()].some(
      ({ start, end, letters }) => start <= label.start && label.end <= end && letters > label.letters,
    );
  for (const label of shown) if (!byKey.has(label.key) && !isPart(label)) byKey.set(label.key, label);
  return [...byKey.values()];
}
