import { modulesOf } from "../../graph/modules.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import { best } from "../../index/bm25.ts";
import { remembering } from "../../text/memo.ts";
import { partsOf, wholeTerm } from "../../text/terms.ts";
import { bm25 } from "../lexical.ts";
import { searchersOf } from "../matches.ts";
import { type Signal, saturate } from "../signal.ts";

const SIMILAR = 5;
const REMEMBERED_STEMS = 50_000;

/** What a test's file name says that it tests. */
export const subjectOf = remembering(REMEMBERED_STEMS, (stem) =>
  partsOf(stem.replaceAll("-", "_"))
    .filter((part) => !/^(?:test|spec|case|unit|integr)$/.test(part))
    .join(" "),
);

/** The tests most like the report use its words beside the code's names, and so lead from one to the other. */
export const similarTests: Signal = {
  name: "similar-test",
  absent: "the tests most like the report do not name it",
  measure(query) {
    const { corpus } = query;
    const scores = bm25(query, "file", "odds");
    const tests = best(scores, SIMILAR, (file) => corpus.files[file]!.role === "test");
    const weights = new Float32Array(corpus.files.length);
    for (const [i, file] of tests.entries()) weights[file] = (scores[file]! / scores[tests[0]!]!) ** 2 / (1 + i);

    const symbols = symbolsOf(corpus);
    const matchesOf = (text: string) => searchersOf(query).file.match(wholeTerm(text));
    const naming = remembering(Infinity, (text) => {
      const { members, strengths, idf } = matchesOf(text);
      let sum = 0;
      for (const file of tests) {
        const at = members.indexOf(file);
        if (at >= 0) sum += weights[file]! * strengths[at]!;
      }
      return saturate(sum * idf, 3);
    });
    const stemOf = (file: number) => modulesOf(corpus).stepsOf(file).at(-1)!;
    const subjects = tests.map((file) => subjectOf(stemOf(file)));
    const namesake = (file: number) => {
      const subject = subjectOf(stemOf(file));
      return tests.find((other, i) => other !== file && subjects[i] === subject);
    };
    return {
      features: [
        { name: "name", level: "unit", values: (unit) => naming(symbols.nameOf(unit)) },
        { name: "owner", level: "unit", values: (unit) => naming(symbols.ownerOf(unit)) },
        { name: "stem", level: "file", values: (file) => naming(stemOf(file)) },
        { name: "namesake", level: "file", values: (file) => weights[namesake(file) ?? -1] ?? 0 },
      ],
      explain({ file, unit }) {
        const pathOf = (other: number) => corpus.files[other]!.path;
        const twin = namesake(file);
        if (twin !== undefined) return { reason: `its test ${pathOf(twin)} resembles the report` };
        const text = [...corpus.unit(unit).name.split(".").reverse(), stemOf(file)].find((step) => naming(step) > 0);
        if (!text) return undefined;
        const test = tests.find((other) => matchesOf(text).members.includes(other))!;
        return { reason: `${pathOf(test)} resembles the report and names ${text}` };
      },
    };
  },
};
