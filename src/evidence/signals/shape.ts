import { memoized, oncePer } from "../../base/memo.ts";
import { constructorNames } from "../../graph/hierarchy.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import { fileCollection, unitCollection } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import { type Field, keyOf } from "../../index/keys.ts";
import { count } from "../../text/count.ts";
import { locatedFrames } from "../locate-frames.ts";
import { locatedNames } from "../locate-names.ts";
import { termsOfReport } from "../query-terms.ts";
import { type Feature, featuresOf, type Signal, saturate } from "../signal.ts";

const ROLES = { source: "a source", test: "a test", example: "an example", other: "a configuration or template" };

type Measures = Record<string, (id: number) => number | boolean>;

function featuresKept(level: Feature["level"], measures: Measures): Feature[] {
  const each = Object.values(measures);
  return featuresOf(
    level,
    Object.keys(measures),
    memoized((id) => each.map((measure) => Number(measure(id)))),
  );
}

function unitMeasures(corpus: Corpus): Measures {
  const symbols = symbolsOf(corpus);
  const nameOf = (unit: number) => symbols.nameOf(unit);
  const uses = (field: Field) => memoized((name: string) => corpus.count(keyOf(field, name)));
  const [callers, namesakes] = [uses("calls"), uses("defines")];
  return {
    lines: (unit) => Math.log(corpus.lineCount(unit)) / 6,
    calls: (unit) => Math.log1p(corpus.unit(unit).calls.length) / 4,
    literals: (unit) => Math.log1p(corpus.unit(unit).literals.length) / 4,
    // Mostly comments, or mostly logic.
    callsPerLine: (unit) => saturate(corpus.unit(unit).calls.length / corpus.lineCount(unit), 0.3),
    callers: (unit) => Math.log1p(callers(nameOf(unit))) / 5,
    namesakes: (unit) => Math.log1p(namesakes(nameOf(unit))) / 5,
    isModule: (unit) => corpus.isStretch(unit) && corpus.groupOf[unit]! < 0,
    isClass: (unit) => corpus.isStretch(unit) && corpus.groupOf[unit]! >= 0,
    isMethod: (unit) => corpus.kindOf(unit) === "method",
    isPrivate: (unit) => /^_[^_]/.test(nameOf(unit)),
    isConstructor: (unit) =>
      corpus.kindOf(unit) === "method" &&
      constructorNames(symbols.ownerOf(unit), corpus.files[corpus.fileOf[unit]!]!.language).includes(nameOf(unit)),
    isInlineTest: (unit) => corpus.unit(unit).test,
  };
}

function fileMeasures(corpus: Corpus): Measures {
  return {
    fileTerms: (file) => Math.log1p(fileCollection(corpus).lengths[file]!) / 10,
    fileUnits: (file) => Math.log(corpus.firstUnit(file + 1) - corpus.firstUnit(file)) / 6,
    depth: (file) => corpus.files[file]!.path.split("/").length / 8,
    isTest: (file) => corpus.files[file]!.role === "test",
    isExample: (file) => corpus.files[file]!.role === "example",
    isOther: (file) => corpus.files[file]!.role === "other",
    isParsed: (file) => corpus.files[file]!.language !== undefined,
    isInterface: (file) => /\.(?:pyi|d\.[cm]?ts|h)$/.test(corpus.files[file]!.path),
  };
}

/** These do not depend on the report. */
const featuresOfCode = oncePer((corpus: Corpus): Feature[] => [
  {
    name: "terms",
    level: "unit",
    values: unitCollection(corpus).lengths.map(Math.log1p),
    relative: "share",
    pull: 0.8,
  },
  ...featuresKept("unit", unitMeasures(corpus)),
  ...featuresKept("file", fileMeasures(corpus)),
]);

/** Size and kind: long functions in source files are edited most. Also the report's shape, which says what to trust. */
export const shape: Signal = {
  name: "size",
  absent: "",
  measure(query) {
    const { corpus } = query;
    const ofReport = {
      reportSize: Math.log1p(termsOfReport(query.report).length) / 6,
      reportFrames: saturate(locatedFrames(query).length, 2),
      reportNames: saturate(locatedNames(query).length, 20),
    };
    const values = Object.values(ofReport);
    return {
      features: [...featuresOfCode(corpus), ...featuresOf("file", Object.keys(ofReport), () => values)],
      explain({ file, unit, isFile }) {
        const role = ROLES[corpus.files[file]!.role as keyof typeof ROLES];
        if (isFile) return { reason: `is ${role} file of ${count(corpus.lineCount(corpus.firstUnit(file)), "line")}` };
        const kind = corpus.kindOf(unit);
        return {
          reason: `is a ${kind === "code" || kind === "fields" ? "stretch" : kind} of ${count(corpus.lineCount(unit), "line")} in ${role} file`,
        };
      },
    };
  },
};
