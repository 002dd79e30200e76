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

function weigher(query: Query, weighting: Weighting): (term: QueryTerm) => number {
  if (weighting === "all") return (term) => damp(totalCount(term));
  if (weighting === "joined") return ({ counts }) => damp(3 * counts.title + counts.prose);
  if (isLearned(weighting)) return ({ text }) => wordWeights(query).get(text)![weighting];
  return ({ counts }) => damp(counts[weighting]);
}

function isLearned(weighting: Weighting): weighting is keyof WordWeight {
  return weighting === "chance" || weighting === "odds" || weighting === "asName" || weighting === "asPlace";
}

const termsIn = (query: Query, weighting: Weighting) =>
  (weighting === "joined" ? joinedTerms : termsOfReport)(query.report);

const weightsOf = oncePer((query: Query) =>
  memoized((weighting: Weighting) => termsIn(query, weighting).map(weigher(query, weighting))),
);
const knownScores = oncePer((_: Query) => new Map<string, Float32Array>());

/** BM25 of one weighting of the report against one scope. */
export function bm25(query: Query, scope: Scope, weighting: Weighting): Float32Array {
  return remember(knownScores(query), `${scope} ${weighting}`, () => {
    const searcher = searchersOf(query)[scope];
    const terms = termsIn(query, weighting);
    const known = weighting === "joined" ? undefined : reportMatches(query)(scope);
    const weights = weightsOf(query)(weighting);
    const scores = new Float32Array(searcher.collection.size);
    for (let i = 0; i < terms.length; i++) {
      if (weights[i] === 0) continue;
      const matches = known?.[i] ?? searcher.match(terms[i]!.text);
      // The odds already say how rare a term is.
      addMatches(scores, matches, weighting === "odds" ? weights[i]! : weights[i]! * matches.idf);
    }
    return scores;
  });
}

export function levelOfScope(scope: Scope): Feature["level"] {
  return scope === "file" || scope === "fileNames" || scope === "path" ? "file" : "unit";
}

/** One feature per weighting. The ranker sees each as a share of the best value, and the `ranked` ones as a rank too. */
export function bm25Features(
  query: Query,
  scope: Scope,
  { ranked = [], shared = [] }: { readonly ranked?: readonly Weighting[]; readonly shared?: readonly Weighting[] },
): Feature[] {
  const level = levelOfScope(scope);
  return [...ranked, ...shared].map((weighting) => ({
    name: `${scope}.${weighting}`,
    level,
    values: bm25(query, scope, weighting),
    relative: ranked.includes(weighting) ? "rank" : "share",
  }));
}
