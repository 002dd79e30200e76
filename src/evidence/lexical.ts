import { addMatches } from "../index/bm25.ts";
import { oncePer, remember } from "../text/memo.ts";
import { spellingOf, termsOf } from "../text/terms.ts";
import { type Scope, searchersOf } from "./matches.ts";
import type { Query } from "./query.ts";
import { joinedTerms, type Place, type QueryTerm, termsOfReport, totalCount } from "./query-terms.ts";
import type { Feature, Finding } from "./signal.ts";
import { type WordWeight, wordWeights } from "./word-weights.ts";

/** A way to weigh the report's terms: by their count in one place or in all, or by what was learned. */
export type Reading = Place | "all" | "joined" | keyof WordWeight;

const SHOWN_WORDS = 4;

export const damp = (count: number) => (count > 0 ? 1 + Math.log(count) : 0);

function weigher(query: Query, reading: Reading): (term: QueryTerm) => number {
  if (reading === "all") return (term) => damp(totalCount(term));
  if (reading === "joined") return ({ counts }) => damp(3 * counts.title + counts.prose);
  if (isLearned(reading)) return ({ text }) => wordWeights(query).get(text)![reading];
  return ({ counts }) => damp(counts[reading]);
}

function isLearned(reading: Reading): reading is keyof WordWeight {
  return reading === "chance" || reading === "odds" || reading === "asName" || reading === "asPlace";
}

const knownWeights = oncePer((_: Query) => new Map<Reading, { text: string; weight: number }[]>());
const knownScores = oncePer((_: Query) => new Map<string, Float32Array>());

/** The terms that count in a reading. */
function weighed(query: Query, reading: Reading): { text: string; weight: number }[] {
  return remember(knownWeights(query), reading, () => {
    const weigh = weigher(query, reading);
    const terms = reading === "joined" ? joinedTerms(query.report) : termsOfReport(query.report);
    return terms.map((term) => ({ text: term.text, weight: weigh(term) })).filter(({ weight }) => weight !== 0);
  });
}

/** BM25 of one reading of the report against one scope. */
export function bm25(query: Query, scope: Scope, reading: Reading): Float32Array {
  return remember(knownScores(query), `${scope} ${reading}`, () => {
    const searcher = searchersOf(query)[scope];
    const scores = new Float32Array(searcher.collection.size);
    for (const { text, weight } of weighed(query, reading)) {
      const matches = searcher.match(text);
      // The odds already say how rare a term is.
      addMatches(scores, matches, reading === "odds" ? weight : weight * matches.idf);
    }
    return scores;
  });
}

/** One feature per reading, with its pull. Those that pull are also ranked. */
export function bm25Features(query: Query, scope: Scope, pulls: Partial<Record<Reading, number>>): Feature[] {
  const level = scope === "file" || scope === "fileNames" || scope === "path" ? "file" : "unit";
  return (Object.entries(pulls) as [Reading, number][]).map(([reading, pull]) => ({
    name: `${scope}.${reading}`,
    level,
    values: bm25(query, scope, reading),
    relative: pull > 0 ? "rank" : "share",
    pull,
  }));
}

/** Each of the report's terms, with how much it tells. */
export const tellingTerms = oncePer((query: Query) => {
  const { file } = searchersOf(query);
  const weights = wordWeights(query);
  return new Map(
    termsOfReport(query.report).map((term) => {
      const { idf } = file.match(term.text);
      return [term.text, { term, idf, weight: weights.get(term.text)!.chance * idf }];
    }),
  );
});

/** The report's most telling words among `terms`, as a list for a sentence, with their places in the report. */
export function sharedWords(query: Query, terms: Iterable<string>): Required<Omit<Finding, "lines">> | undefined {
  const telling = tellingTerms(query);
  const found = [...new Set(terms)]
    .map((text) => telling.get(text))
    .filter((one) => one !== undefined)
    .sort((a, b) => b.weight - a.weight);
  const words = new Map<string, QueryTerm>();
  const covered = new Set<string>();
  for (const { term } of found) {
    if (words.size === SHOWN_WORDS) break;
    if (covered.has(term.text)) continue;
    const word = spellingOf(term.text, term.word);
    words.set(word, term);
    for (const text of termsOf(word)) covered.add(text);
  }
  if (words.size === 0) return undefined;
  return {
    reason: [...words.keys()].map((word) => `"${word}"`).join(", "),
    spans: [...words.values()].flatMap(({ spans }) => spans),
  };
}
