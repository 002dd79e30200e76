import { oncePer } from "../base/memo.ts";
import { spellingOf, termsOf } from "../text/terms.ts";
import { isFiller } from "./filler.ts";
import { searchersOf } from "./matches.ts";
import type { Query } from "./query.ts";
import { type QueryTerm, termsOfReport } from "./query-terms.ts";
import type { Finding } from "./signal.ts";
import { wordWeights } from "./word-weights.ts";

const SHOWN_WORDS = 4;

/** One of the report's terms, with how much it tells. */
export interface Telling {
  readonly term: QueryTerm;
  readonly idf: number;
  readonly weight: number;
}

export const tellingTerms = oncePer((query: Query): ReadonlyMap<string, Telling> => {
  const { file } = searchersOf(query);
  const weights = wordWeights(query);
  return new Map(
    termsOfReport(query.report).map((term) => {
      const { idf } = file.match(term.text);
      return [term.text, { term, idf, weight: weights.get(term.text)!.chance * idf }];
    }),
  );
});

/** The terms that some file holds, the most telling first, with the files and the searched units that hold each. */
export const termsInCode = oncePer((query: Query) => {
  const { file, body } = searchersOf(query);
  return [...tellingTerms(query).values()]
    .sort((a, b) => b.weight - a.weight)
    .map(({ term: { text } }) => ({ text, files: file.match(text).members, units: body.match(text).members }))
    .filter(({ files }) => files.length > 0);
});

const wordOf = oncePer(({ term }: Telling) => {
  const spelling = spellingOf(term.text, term.word);
  return { quoted: `"${spelling}"`, isFiller: isFiller(spelling), terms: termsOf(spelling) };
});

/** The report's most telling words among `terms`, as a list for a sentence, with their places in the report. */
export function sharedWords(
  query: Query,
  terms: readonly string[],
  isHeld: (word: Telling) => boolean = () => true,
): (Required<Omit<Finding, "lines">> & { readonly shown: readonly Telling[] }) | undefined {
  const telling = tellingTerms(query);
  const found = terms
    .map((text) => telling.get(text))
    .filter((one) => one !== undefined)
    .sort((a, b) => b.weight - a.weight);
  const words = new Map<string, Telling>();
  const covered: string[] = [];
  for (let i = 0; i < found.length && words.size < SHOWN_WORDS; i++) {
    const one = found[i]!;
    if (covered.includes(one.term.text) || wordOf(one).isFiller || !isHeld(one)) continue;
    words.set(wordOf(one).quoted, one);
    covered.push(...wordOf(one).terms);
  }
  if (words.size === 0) return undefined;
  const shown = [...words.values()];
  return { reason: [...words.keys()].join(", "), spans: shown.flatMap(({ term }) => term.spans), shown };
}
