import { memoized, oncePer, remember } from "../base/memo.ts";
import { addMatches } from "../index/bm25.ts";
import { reportMatches, searchersOf } from "./matches.ts";
import type { Query } from "./query.ts";
import { joinedTerms, type QueryTerm, termsOfReport, totalCount, type Zone } from "./query-terms.ts";
import type { Scope } from "./searcher.ts";
import type { Feature } from "./signal.ts";
import { type WordWeight, wordWeights } from "./word-weights.ts";

/** A way to weigh the report's terms: by their count in one place or in all, or by what was learned. */
export type Weighting = Zone | "all" | "joined" | keyof WordWeight;

export const damp = (count: number) => (count > 0 ? 1 + Math.log(count) : 0);

function weigher(query: Query, reading: Weighting): (term: QueryTerm) => number {
  if (reading === "all") return (term) => damp(totalCount(term));
  if (reading === "joined") return ({ counts }) => damp(3 * counts.title + counts.prose);
  if (isLearned(reading)) return ({ text }) => wordWeights(query).get(text)![reading];
  return ({ counts }) => damp(counts[reading]);
}

function isLearned(reading: Weighting): reading is keyof WordWeight {
  return reading === "chance" || reading === "odds" || reading === "asName" || reading === "asPlace";
}

const termsIn = (query: Query, reading: Weighting) =>
  (reading === "joined" ? joinedTerms : termsOfReport)(query.report);

const weightsOf = oncePer((query: Query) =>
  memoized((reading: Weighting) => termsIn(query, reading).map(weigher(query, reading))),
);
const knownScores = oncePer((_: Query) => new Map<string, Float32Array>());

/** BM25 of one reading of the report against one scope. */
export function bm25(query: Query, scope: Scope, reading: Weighting): Float32Array {
  return remember(knownScores(query), `${scope} ${reading}`, () => {
    const searcher = searchersOf(query)[scope];
    const terms = termsIn(query, reading);
    const known = reading === "joined" ? undefined : reportMatches(query)(scope);
    const weights = weightsOf(query)(reading);
    const scores = new Float32Array(searcher.collection.size);
    for (let i = 0; i < terms.length; i++) {
      if (weights[i] === 0) continue;
      const matches = known?.[i] ?? searcher.match(terms[i]!.text);
      // The odds already say how rare a term is.
      addMatches(scores, matches, reading === "odds" ? weights[i]! : weights[i]! * matches.idf);
    }
    return scores;
  });
}

/** One feature per reading, with its pull. Those that pull are also ranked. */
export function bm25Features(query: Query, scope: Scope, pulls: Partial<Record<Weighting, number>>): Feature[] {
  const level = scope === "file" || scope === "fileNames" || scope === "path" ? "file" : "unit";
  return (Object.entries(pulls) as [Weighting, number][]).map(([reading, pull]) => ({
    name: `${scope}.${reading}`,
    level,
    values: bm25(query, scope, reading),
    relative: pull > 0 ? "rank" : "share",
    pull,
  }));
}
