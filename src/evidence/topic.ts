// How much of a report's subject some code covers. BM25 can rank code high that has one half of it and lacks the other.
import { oncePer } from "../base/memo.ts";
import { levelOfScope } from "./lexical.ts";
import { searchersOf } from "./matches.ts";
import type { Query } from "./query.ts";
import type { Scope } from "./searcher.ts";
import { type Telling, tellingTerms } from "./shared-words.ts";
import type { Feature } from "./signal.ts";
import { wordWeights } from "./word-weights.ts";

const KEY_TERMS = 6;
const LABEL_TERMS = 16;

type Weighted = readonly [term: string, weight: number];

/** For each unit or file, the share of the terms' weight that it holds in any of `scopes` or in its path. */
function heldShares(query: Query, level: Feature["level"], scopes: readonly Scope[], terms: readonly Weighted[]) {
  const { corpus } = query;
  const searchers = searchersOf(query);
  const fileOf = (id: number) => (level === "unit" ? corpus.fileOf[id]! : id);
  const shares = new Float32Array(level === "unit" ? corpus.unitCount : corpus.files.length);
  const pathShares = new Float32Array(corpus.files.length);
  // The number of the last term that was counted for each, so that none counts twice.
  const counted = new Uint8Array(shares.length);
  const countedInPath = new Uint8Array(corpus.files.length);
  const total = terms.reduce((sum, [, weight]) => sum + weight, 0) || 1;
  for (const [index, [term, weight]] of terms.entries()) {
    const number = index + 1;
    for (const file of searchers.path.match(term).members) {
      pathShares[file]! += weight / total;
      countedInPath[file] = number;
    }
    for (const scope of scopes) {
      for (const id of searchers[scope].match(term).members) {
        if (counted[id] === number || countedInPath[fileOf(id)] === number) continue;
        shares[id]! += weight / total;
        counted[id] = number;
      }
    }
  }
  for (let id = 0; id < shares.length; id++) shares[id]! += pathShares[fileOf(id)]!;
  return shares;
}

/** The few heaviest terms that some file holds. */
function heaviest(query: Query, count: number, weigh: (term: Telling) => number): Weighted[] {
  return [...tellingTerms(query).values()]
    .map((one): Weighted => [one.term.text, weigh(one)])
    .filter(([term, weight]) => weight > 0 && searchersOf(query).file.match(term).members.length > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, count);
}

const topicTerms = oncePer((query: Query) => {
  const learned = ({ term }: Telling) => wordWeights(query).get(term.text)!;
  return {
    title: heaviest(query, LABEL_TERMS, ({ term, weight }) => (term.counts.title > 0 ? Math.sqrt(weight) : 0)),
    key: heaviest(query, KEY_TERMS, ({ weight }) => Math.sqrt(weight)),
    labels: heaviest(query, LABEL_TERMS, (term) => (learned(term).asName + learned(term).asPlace) * term.idf),
  };
});

/** How much of the title's terms, of the few key terms, or of those that likely name code, stands in some scopes. */
export function topicFeature(query: Query, terms: "title" | "key" | "labels", scopes: readonly Scope[]): Feature {
  const level = levelOfScope(scopes[0]!);
  return {
    name: `${scopes[0]}.held.${terms}`,
    level,
    values: heldShares(query, level, scopes, topicTerms(query)[terms]),
  };
}
