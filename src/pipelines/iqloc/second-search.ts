import { groupBy } from "../../base/memo.ts";
import { damp } from "../../evidence/lexical.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import { termsOfReport } from "../../evidence/query-terms.ts";
import type { Finding } from "../../evidence/signal.ts";
import { addMatches } from "../../index/bm25.ts";
import { termsOfWord } from "../../text/terms.ts";
import { type ScoredHit, type Scores, summed } from "../bm25.ts";

const SHOWN_WORDS = 4;

/** BM25 of the keywords, read as the first search reads a report. */
export function keywordScores(query: Query, keywords: readonly string[]): Scores {
  const terms = groupBy(keywords.flatMap(termsOfWord), (term) => term);
  return summed(query.corpus, (scope) => {
    const searcher = searchersOf(query)[scope];
    const scores = new Float32Array(searcher.collection.size);
    for (const [term, { length }] of terms) {
      const matches = searcher.match(term);
      addMatches(scores, matches, damp(length) * matches.idf);
    }
    return scores;
  });
}

/** The rarest keywords that a file or unit holds whole, and where the report has them. */
export function explainKeywords(query: Query, keywords: readonly string[], { file, unit }: ScoredHit): Finding {
  const { body, owner, path, file: whole } = searchersOf(query);
  const holds = (term: string) =>
    path.match(term).members.includes(file) ||
    (unit === undefined ? [whole] : [body, owner]).some((scope) => scope.match(term).members.includes(unit ?? file));
  const held = [...groupBy(keywords, (word) => termsOfWord(word).at(-1)!)]
    .filter(([term]) => holds(term))
    .sort(([a], [b]) => whole.match(b).idf - whole.match(a).idf)
    .slice(0, SHOWN_WORDS);
  if (held.length === 0) return { reason: "holds parts of the keywords" };
  return {
    reason: `holds the keyword${held.length > 1 ? "s" : ""} ${held.map(([, [word]]) => `"${word}"`).join(", ")}`,
    spans: termsOfReport(query.report).flatMap(({ text, spans }) =>
      held.some(([term]) => term === text) ? spans : [],
    ),
  };
}
