import { constructorNames } from "../../graph/hierarchy.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import { fileCollection, unitCollection } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import { type Field, keyOf } from "../../index/keys.ts";
import { count } from "../../text/count.ts";
import { oncePer, remembering } from "../../text/memo.ts";
import { locatedFrames } from "../locate-frames.ts";
import { locatedNames } from "../locate-names.ts";
import { termsOfReport } from "../query-terms.ts";
import { type Feature, type Signal, saturate } from "../signal.ts";

const ROLES = { source: "a source", test: "a test", example: "an example", other: "a configuration or template" };

function featuresOf(level: Feature["level"], measures: Record<string, (id: number) => number | boolean>): Feature[] {
  return Object.entries(measures).map(([name, measure]) => ({ name, level, values: (id) => Number(measure(id)) }));
}

const factsOf = oncePer((corpus: Corpus) => {
  const uses = (field: Field) => remembering(Infinity, (name) => corpus.count(keyOf(field, name)));
  return {
    logLengths: unitCollection(corpus).lengths.map(Math.log1p),
    callers: uses("calls"),
    namesakes: uses("defines"),
  };
});

/** Size and kind: long functions in source files are edited most. Also the report's shape, which says what to trust. */
export const shape: Signal = {
  name: "size",
  absent: "",
  measure(query) {
    const { corpus } = query;
    const symbols = symbolsOf(corpus);
    const nameOf = (unit: number) => symbols.nameOf(unit);
    const { logLengths, callers, namesakes } = factsOf(corpus);
    const reportSize = Math.log1p(termsOfReport(query.report).length) / 6;
    const frameCount = saturate(locatedFrames(query).length, 2);
    const nameCount = saturate(locatedNames(query).length, 20);
    return {
      features: [
        { name: "terms", level: "unit", values: logLengths, relative: "share", pull: 0.8 },
        ...featuresOf("unit", {
          lines: (unit) => Math.log(corpus.lineCount(unit)) / 6,
          calls: (unit) => Math.log1p(corpus.unit(unit).calls.length) / 4,
          literals: (unit) => Math.log1p(corpus.unit(unit).literals.length) / 4,
          // Mostly comments, or mostly logic.
          callsPerLine: (unit) => saturate(corpus.unit(unit).calls.length / corpus.lineCount(unit), 0.3),
          callers: (unit) => Math.log1p(callers(nameOf(unit))) / 5,
          namesakes: (unit) => Math.log1p(namesakes(nameOf(unit))) / 5,
          isModule: (unit) => corpus.kindOf(unit) === "module",
          isClass: (unit) => corpus.kindOf(unit) === "class",
          isMethod: (unit) => corpus.kindOf(unit) === "method",
          isPrivate: (unit) => /^_[^_]/.test(nameOf(unit)),
          isConstructor: (unit) => constructorNames(symbols.ownerOf(unit)).includes(nameOf(unit)),
          isInlineTest: (unit) => corpus.unit(unit).test,
        }),
        ...featuresOf("file", {
          fileTerms: (file) => Math.log1p(fileCollection(corpus).lengths[file]!) / 10,
          fileUnits: (file) => Math.log(corpus.firstUnit(file + 1) - corpus.firstUnit(file)) / 6,
          depth: (file) => corpus.files[file]!.path.split("/").length / 8,
          isTest: (file) => corpus.files[file]!.role === "test",
          isExample: (file) => corpus.files[file]!.role === "example",
          isOther: (file) => corpus.files[file]!.role === "other",
          isParsed: (file) => corpus.files[file]!.language !== undefined,
          isInterface: (file) => /\.(?:pyi|d\.[cm]?ts|h)$/.test(corpus.files[file]!.path),
          reportSize: () => reportSize,
          reportFrames: () => frameCount,
          reportNames: () => nameCount,
        }),
      ],
      explain({ file, unit, isFile }) {
        const role = ROLES[corpus.files[file]!.role as keyof typeof ROLES];
        if (isFile) return { reason: `is ${role} file of ${count(corpus.lineCount(corpus.firstUnit(file)), "line")}` };
        return { reason: `is a ${corpus.kindOf(unit)} of ${count(corpus.lineCount(unit), "line")} in ${role} file` };
      },
    };
  },
};
