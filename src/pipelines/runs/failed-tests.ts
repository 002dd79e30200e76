import { memoized } from "../../base/memo.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import type { Scope } from "../../evidence/searcher.ts";
import { subjectOf } from "../../evidence/signals/similar-tests.ts";
import { addMatches, best } from "../../index/bm25.ts";
import { excerpt } from "../../text/lines.ts";
import { folderOf, lastName, stemOfPath } from "../../text/names.ts";
import { termsOf, wholeTerm } from "../../text/terms.ts";
import { runSignal } from "./signal.ts";

/** The most distinctive terms of the tests are enough, and bound the cost. */
const MAX_TERMS = 80;

type Weighted = readonly [term: string, weight: number];

/** Each unit's BM25 score for some terms, as a share of the best. */
function likeness(query: Query, scope: Scope, terms: readonly Weighted[]): (unit: number) => number {
  const searcher = searchersOf(query)[scope];
  const scores = new Float32Array(searcher.collection.size);
  for (const [term, weight] of terms) {
    const matches = searcher.match(term);
    addMatches(scores, matches, weight * matches.idf);
  }
  const [first] = best(scores, 1);
  return (unit) => (first === undefined ? 0 : scores[unit]! / scores[first]!);
}

export const failedTests = runSignal("failed-test", (query, { failed }) => {
  if (!failed) return undefined;
  const { corpus } = query;
  const { tests, reached } = failed;
  const terms = [...failed.terms].sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS);
  // Cubed, only the terms count that nearly all failed tests have and few others do.
  const sharedTerms = terms.map(([term, weight]): Weighted => [term, weight ** 3]);
  const titleTerms = tests.flatMap(({ name }) => termsOf(name).map((term): Weighted => [term, 1]));

  const subjects = tests.map(({ file }) => subjectOf(stemOfPath(corpus.files[file]!.path)));
  const namesakes = memoized((path: string) => {
    const own = [path, folderOf(path)].map((name) => subjectOf(stemOfPath(name)));
    return subjects.filter((subject) => subject !== "" && own.includes(subject)).length / tests.length;
  });
  const testFilesNaming = (unit: number) => {
    const { members } = searchersOf(query).file.match(wholeTerm(lastName(corpus.unit(unit).name)));
    return members.filter((file) => corpus.files[file]!.role === "test").length;
  };
  return {
    features: {
      namedWhereFailing: (unit) => reached.get(unit)?.namedWhereFailing ?? 0,
      calledDistinctly: (unit) => Math.sqrt(reached.get(unit)?.calledDistinctly ?? 0),
      shared: (unit) => (reached.get(unit)?.tests.length ?? 0) / tests.length,
      // Had code broken that most tests use, more of them would have failed.
      common: (unit) => (reached.has(unit) ? Math.log1p(testFilesNaming(unit)) / 3 : 0),
      sourceInBody: likeness(query, "body", sharedTerms),
      sourceInName: likeness(query, "name", terms),
      titleInBody: likeness(query, "body", titleTerms),
      titleInName: likeness(query, "name", titleTerms),
      namesake: (unit) => namesakes(corpus.pathOf(unit)),
    },
    explain(unit) {
      const { tests: reaching = [], through } = reached.get(unit) ?? {};
      const [first = tests[0]!, ...others] = reaching;
      const name = `"${excerpt(first.name)}"`;
      const spans = [first, ...others].map(({ span }) => span);
      if (reaching.length === 0) {
        const link = namesakes(corpus.pathOf(unit)) > 0 ? "its file is the subject of" : "shares words with";
        return { reason: `${link} the failed test ${name}`, spans };
      }
      const [who, use, reach] =
        others.length > 0
          ? [`${reaching.length} failed tests, such as ${name},`, "use", "reach"]
          : [`the failed test ${name}`, "uses", "reaches"];
      const how = through === undefined ? `${use} it` : `${reach} it through ${corpus.unit(through).name}`;
      return { reason: `${who} ${how}`, spans };
    },
  };
});
