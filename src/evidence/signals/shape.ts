import { memoized, oncePer } from "../../base/memo.ts";
import { extensionOf } from "../../code/languages.ts";
import { constructorNames } from "../../graph/hierarchy.ts";
import { symbolsOf } from "../../graph/symbols.ts";
import { fileCollection, unitCollection } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import { type Field, keyOf } from "../../index/keys.ts";
import { count } from "../../text/count.ts";
import { lastName } from "../../text/names.ts";
import { codeNames } from "../code-names.ts";
import { locatedFrames } from "../locate-frames.ts";
import { locatedNames } from "../locate-names.ts";
import { termsOfReport, type Zone } from "../query-terms.ts";
import { type Feature, featuresOf, type Signal, saturate } from "../signal.ts";

const ROLES = { source: "a source", test: "a test", example: "an example", other: "a configuration or template" };

const ACCESSOR_LINES = 6;
/** A request for something new, told by the words that it opens with. */
const REQUEST = /\b(?:feature|enhancement|proposal|add|support|allow|implement|would be)\b/i;
const OPENING_CHARACTERS = 150;

/** Evidence weighs differently by the habits of a language: in Java a file is a class, in C a name has a prefix. */
const FAMILIES = {
  isPython: /\.(?:py|pyx|ipynb)$/,
  isScript: /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/,
  isClassBased: /\.(?:java|kt|cs|scala|php|swift|dart)$/,
  isC: /\.(?:[ch]|[ch]pp|cc|cu)$/,
  isModular: /\.(?:rs|go)$/,
  isStyle: /\.(?:s?css|sass|less|styl)$/,
  isSettings: /\.(?:json|ya?ml|toml|ini|cfg|properties|xml|txt)$/,
  isHidden: /(?:^|\/)\./,
};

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
    isStretch: (unit) => corpus.isStretch(unit),
    isClosure: (unit) => corpus.kindOf(unit) === "closure",
    isConstant: (unit) => corpus.kindOf(unit) === "constant",
    isAccessor: (unit) => corpus.lineCount(unit) <= ACCESSOR_LINES && /^(?:get|set|is|has)/i.test(nameOf(unit)),
    // The wrapper of an implementation elsewhere, or an override that adds to its base.
    callsNamesake: (unit) => corpus.unit(unit).calls.some((call) => lastName(call) === nameOf(unit)),
    nameParts: (unit) => saturate(codeNames(corpus).ofUnit(unit).parts.length, 2),
    commentLines: (unit) => saturate(corpus.unit(unit).startLine - corpus.unit(unit).commentLine, 5),
    termsPerLine: (unit) => saturate(corpus.lengthOf(unit) / corpus.lineCount(unit), 5),
    shareOfFile: (unit) =>
      Math.sqrt(corpus.lengthOf(unit) / (fileCollection(corpus).lengths[corpus.fileOf[unit]!]! || 1)),
    opensFile: (unit) => corpus.unit(unit).commentLine <= 1,
    isInlineTest: (unit) => corpus.unit(unit).test,
  };
}

/** Each extension's share of the ranked text: a project's main language is edited more than its odd scripts. */
function extensionShares(corpus: Corpus): Map<string, number> {
  const { lengths } = fileCollection(corpus);
  const sums = new Map<string, number>();
  let total = 0;
  for (const [file, { path }] of corpus.files.entries()) {
    if (corpus.listOf(file) !== "files") continue;
    sums.set(extensionOf(path), (sums.get(extensionOf(path)) ?? 0) + lengths[file]!);
    total += lengths[file]!;
  }
  return new Map(Array.from(sums, ([extension, sum]) => [extension, sum / (total || 1)]));
}

/** What the choice of candidates must know of all code. */
function priors(corpus: Corpus): Feature[] {
  const inFunction = new Float32Array(corpus.unitCount).map((_, unit) => Number(!corpus.isStretch(unit)));
  const isSource = Float32Array.from(corpus.files, ({ role }) => Number(role === "source"));
  return [
    { name: "terms", level: "unit", values: unitCollection(corpus).lengths.map(Math.log1p), relative: "share" },
    { name: "inFunction", level: "unit", values: inFunction },
    { name: "isSource", level: "file", values: isSource },
  ];
}

function fileMeasures(corpus: Corpus): Measures {
  const shareOfKind = extensionShares(corpus);
  const families = Object.entries(FAMILIES).map(([name, pattern]) => [
    name,
    (file: number) => pattern.test(corpus.files[file]!.path),
  ]);
  return {
    ...Object.fromEntries(families),
    extensionShare: (file) => Math.sqrt(shareOfKind.get(extensionOf(corpus.files[file]!.path)) ?? 0),
    // How central it is: the files that name it.
    namedBy: (file) => Math.log1p(corpus.count(keyOf("body", codeNames(corpus).ofFile(file).whole))) / 8,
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
  ...priors(corpus),
  ...featuresKept("unit", unitMeasures(corpus)),
  ...featuresKept("file", fileMeasures(corpus)),
]);

/** Size and kind: long functions in source files are edited most. Also the report's shape, which says what to trust. */
export const shape: Signal = {
  name: "size",
  absent: "",
  measure(query) {
    const { corpus, report, whole } = query;
    const terms = termsOfReport(report);
    const shareIn = (zone: Zone) => terms.filter(({ counts }) => counts[zone] > 0).length / (terms.length || 1);
    const ofReport = {
      repositorySize: Math.log1p(whole?.units ?? corpus.unitCount) / 12,
      reportCode: shareIn("code"),
      reportLog: shareIn("log"),
      reportDiagnosis: shareIn("diagnosis"),
      reportRequests: Number(REQUEST.test(report.text.slice(0, OPENING_CHARACTERS))),
      reportSize: Math.log1p(terms.length) / 6,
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
