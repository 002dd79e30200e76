import { memoized } from "../../base/memo.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import { walk } from "../../evidence/runs/test-walk.ts";
import type { Scope } from "../../evidence/searcher.ts";
import { saturate } from "../../evidence/signal.ts";
import { subjectOf } from "../../evidence/signals/similar-tests.ts";
import { addMatches } from "../../index/bm25.ts";
import { mismatchedTerms } from "../../report/runs/mismatches.ts";
import { excerpt } from "../../text/lines.ts";
import { folderOf, lastName, stemOfPath } from "../../text/names.ts";
import { termsOf, wholeTerm } from "../../text/terms.ts";
import { runSignal } from "./signal.ts";

/** The most distinctive terms of the tests are enough, and bound the cost. */
const MAX_TERMS = 80;

/** Each unit's BM25 score for weighed terms, as a share of the best. */
function likeness(query: Query, scope: Scope, terms: Iterable<readonly [string, number]>): (unit: number) => number {
  const searcher = searchersOf(query)[scope];
  const scores = new Float32Array(searcher.collection.size);
  for (const [term, weight] of terms) {
    const matches = searcher.match(term);
    addMatches(scores, matches, weight * matches.idf);
  }
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return (unit) => scores[unit]! / highest;
}

export const failedTests = runSignal("failed-test", (query, { failed }) => {
  if (!failed) return undefined;
  const { corpus } = query;
  const { tests, reached } = failed;
  const terms = [...failed.terms].sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS);
  const titleTerms = tests.flatMap(({ name }) => termsOf(name).map((term) => [term, 1] as const));
  const words = likeness(query, "body", terms);
  const alike = [...reached.keys()].sort((a, b) => words(b) - words(a)).slice(0, 8);
  const serving = walk(corpus, new Map(alike.map((unit) => [unit, words(unit) ** 2])));
  const mismatched = Array.from(mismatchedTerms(query.report), ([term, times]) => [term, Math.sqrt(times)] as const)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_TERMS);
  const shareOfTests = (fits: (testPath: string, path: string) => boolean) => {
    const ofFile = memoized((path: string) => tests.filter(({ file }) => fits(corpus.files[file]!.path, path)).length);
    return (unit: number) => ofFile(corpus.pathOf(unit)) / tests.length;
  };
  const subject = (path: string) => subjectOf(stemOfPath(path));
  const namesake = shareOfTests((test, path) =>
    [subject(path), subject(folderOf(path))].some((own) => own !== "" && own === subject(test)),
  );
  // Had code broken that most tests use, more of them would have failed.
  const testFilesNaming = memoized(
    (name: string) =>
      Array.from(searchersOf(query).file.match(wholeTerm(name)).members).filter(
        (file) => corpus.files[file]!.role === "test",
      ).length,
  );
  const common = (unit: number) => Math.log1p(testFilesNaming(lastName(corpus.unit(unit).name))) / 3;
  const many = saturate(query.report.failures.length, 10);
  return {
    features: {
      named: (unit) => reached.get(unit)?.named ?? 0,
      namedWhereFailing: (unit) => reached.get(unit)?.namedWhereFailing ?? 0,
      called: (unit) => Math.sqrt(reached.get(unit)?.called ?? 0),
      calledDistinctly: (unit) => Math.sqrt(reached.get(unit)?.calledDistinctly ?? 0),
      shared: (unit) => (reached.get(unit)?.tests.length ?? 0) / tests.length,
      words,
      nameWords: likeness(query, "name", terms),
      titleWords: likeness(query, "name", titleTerms),
      namesake,
      sharedWords: likeness(
        query,
        "body",
        terms.map(([term, weight]) => [term, weight ** 3]),
      ),
      mismatch: likeness(query, "body", mismatched),
      mismatchInLiterals: likeness(query, "literal", mismatched),
      titleInBody: likeness(query, "body", titleTerms),
      servesAlike: (unit) => serving.get(unit)?.weight ?? 0,
      length: (unit) => Math.log(corpus.lineCount(unit)) / 4,
      common: (unit) => (reached.has(unit) ? common(unit) : 0),
      commonWhenMany: (unit) => (reached.has(unit) ? common(unit) * many : 0),
      sharedWhenMany: (unit) => ((reached.get(unit)?.tests.length ?? 0) / tests.length) * many,
    },
    explain(unit) {
      const { tests: reaching = [], through } = reached.get(unit) ?? {};
      const [first = tests[0]!, ...others] = reaching;
      const name = excerpt(first.name);
      const who =
        others.length > 0 ? `${reaching.length} failed tests, such as "${name}",` : `the failed test "${name}"`;
      const verb = (stem: string, ending = "s") => stem + (others.length > 0 ? "" : ending);
      let reason = `${who} ${verb("use")} it`;
      if (through !== undefined) reason = `${who} ${verb("reach", "es")} it through ${corpus.unit(through).name}`;
      if (reaching.length === 0)
        reason = `${namesake(unit) > 0 ? "its file is the subject of" : "shares words with"} ${who}`;
      return { reason, spans: [first, ...others].map(({ span }) => span) };
    },
  };
});
