import { memoized, oncePer, remembering } from "../../base/memo.ts";
import { best } from "../../index/bm25.ts";
import { partsOf } from "../../text/terms.ts";
import { type CodeName, codeNames } from "../code-names.ts";
import { termsHeld } from "../explain-words.ts";
import { bm25 } from "../lexical.ts";
import { linesNaming } from "../lines-with.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import type { Searcher } from "../searcher.ts";
import { sharedWords } from "../shared-words.ts";
import { featureOf, type Signal, saturate } from "../signal.ts";

const SIMILAR = 8;
/** The score of a name in those tests that counts as half of the most. */
const HALF_SCORE = 3;
const REMEMBERED_STEMS = 50_000;

/** What a test's file name says that it tests. */
export const subjectOf = remembering(REMEMBERED_STEMS, (stem) =>
  partsOf(stem.replaceAll("-", "_"))
    .filter((part) => !/^(?:test|spec|case|unit|integr)$/.test(part))
    .join(" "),
);

const holdersIn = oncePer((files: Searcher) => memoized(({ whole }: CodeName) => files.match(whole)));

/** The test files most like the report, the closest first. */
export const testsLike = oncePer((query: Query) => {
  const scores = bm25(query, "file", "odds");
  const tests = best(scores, SIMILAR, (file) => query.corpus.files[file]!.role === "test");
  return tests.map((file, i) => ({ file, weight: (scores[file]! / scores[tests[0]!]!) ** 2 / (1 + i) }));
});

/** The tests most like the report use its words beside the code's names, and so lead from one to the other. */
export const similarTests: Signal = {
  name: "similar-test",
  absent: "the tests most like the report do not name it",
  measure(query) {
    const { corpus } = query;
    const tests = testsLike(query).map(({ file }) => file);
    const weights = testsLike(query).map(({ weight }) => weight);

    const names = codeNames(corpus);
    const holding = holdersIn(searchersOf(query).file);
    const naming = memoized((name: CodeName) => {
      const { members, strengths, idf } = holding(name);
      let sum = 0;
      for (let i = 0; i < tests.length; i++) {
        const at = members.indexOf(tests[i]!);
        if (at >= 0) sum += weights[i]! * strengths[at]!;
      }
      return saturate(sum * idf, HALF_SCORE);
    });
    const subjects = tests.map((file) => subjectOf(names.ofFile(file).text));
    const namesake = (file: number) => {
      const subject = subjectOf(names.ofFile(file).text);
      return tests.findIndex((other, i) => other !== file && subjects[i] === subject);
    };
    return {
      features: [
        featureOf("unit", "name", (unit) => naming(names.ofUnit(unit))),
        featureOf("unit", "owner", (unit) => naming(names.ofOwner(unit))),
        featureOf("file", "stem", (file) => naming(names.ofFile(file))),
        featureOf("file", "namesake", (file) => weights[namesake(file)] ?? 0),
      ],
      explain(target) {
        const { file, unit } = target;
        const pathOf = (other: number) => corpus.files[other]!.path;
        const spansOf = (test: number) => sharedWords(query, termsHeld(query, { file: test, unit }, "file"))?.spans;
        const twin = tests[namesake(file)];
        if (twin !== undefined)
          return { reason: `its test ${pathOf(twin)} resembles the report`, spans: spansOf(twin) };
        const steps = corpus.unit(unit).name.split(".").reverse().map(names.of);
        const name = [...steps, names.ofFile(file)].find((step) => naming(step) > 0);
        if (!name) return undefined;
        const test = tests.find((other) => holding(name).members.includes(other))!;
        // The index knows a name without its case, separators and ending, and so not how the test spells it.
        return {
          reason: `${pathOf(test)} resembles the report, and has a word like ${name.text}`,
          spans: spansOf(test),
          lines: linesNaming(corpus, target, name.text).slice(0, 1),
        };
      },
    };
  },
};
