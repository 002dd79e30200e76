import { oncePer } from "../base/memo.ts";
import { hierarchyOf } from "../graph/hierarchy.ts";
import { modulesOf } from "../graph/modules.ts";
import { symbolsOf } from "../graph/symbols.ts";
import type { Corpus } from "../index/corpus.ts";
import { keyOf } from "../index/keys.ts";
import type { Frame, Trace } from "../report/report.ts";
import { lastName, ownerName, sharedEnding } from "../text/names.ts";
import { fold, wholeTerm } from "../text/terms.ts";
import { inNamedPackage } from "./in-packages.ts";
import { bm25 } from "./lexical.ts";
import { type LocatedPath, locatePath } from "./locate-path.ts";
import { unitsQuoting } from "./phrase-keys.ts";
import type { Query } from "./query.ts";

/** A path that fits more files than this, with no name to choose by, points nowhere. */
const MAX_NAMESAKES = 3;
/** What a name or a line of code that is found adds to the certainty of a frame's path. */
const CONFIRMED = 0.3;
/** A path that is less certain than this needs that confirmation. */
const LIKELY_PATH = 0.5;
/** The share of a quoted line's phrases that a unit must hold. */
const QUOTED_SHARE = 0.7;
/** What remains of the certainty when a frame is placed in each of these ways. */
const CERTAINTY = { line: 0.9, doubtfulLine: 0.6, qualifiedName: 0.9, bareName: 0.5, unnamedCell: 0.6 };
/** Outside a bundle, a frame whose path fits no file needs this many steps of its name to agree. */
const TELLING_STEPS = 3;
/** A bare name with fewer letters is anybody's. */
const TELLING_LETTERS = 6;

export interface LocatedFrame {
  readonly frame: Frame;
  readonly trace: Trace;
  /** Its place in the printed trace, innermost first. */
  readonly position: number;
  readonly file: number;
  /** The file's module when no place fits. */
  readonly unit: number;
  readonly certainty: number;
}

type Location = Pick<LocatedFrame, "file" | "unit" | "certainty">;

function distance(corpus: Corpus, unit: number, line: number | undefined): number {
  const { startLine, endLine } = corpus.unit(unit);
  return line === undefined ? 0 : Math.max(0, startLine - line, line - endLine);
}

/** The unit that best fits a frame's dotted name, then its quoted code, then its line. */
function closest(corpus: Corpus, units: readonly number[], frame: Frame): number | undefined {
  const steps = frame.name?.split(".") ?? [];
  const quoting = units.length > 1 && frame.source ? unitsQuoting(corpus, frame.source) : undefined;
  const fit = (unit: number) => sharedEnding(corpus.unit(unit).name.split("."), steps);
  return units.toSorted(
    (a, b) =>
      fit(b) - fit(a) ||
      (quoting?.get(b) ?? 0) - (quoting?.get(a) ?? 0) ||
      distance(corpus, a, frame.line) - distance(corpus, b, frame.line) ||
      b - a,
  )[0];
}

/** The units whose text holds a name. An anonymous class's method is mostly no unit, but part of the one around it. */
function mentioning(corpus: Corpus, name: string | undefined): number[] {
  return name ? corpus.holders(keyOf("body", wholeTerm(lastName(name)))) : [];
}

function named(corpus: Corpus, name: string | undefined): number[] {
  return symbolsOf(corpus)
    .definitions(lastName(name ?? ""))
    .flatMap((unit) => {
      const constructors = corpus.kindOf(unit) === "class" ? hierarchyOf(corpus).constructorsOf(unit) : [];
      return constructors.length > 0 ? constructors : [corpus.placeOf(unit)];
    });
}

/** Some runtimes name only the function around a closure. */
function innermost(corpus: Corpus, unit: number, { line }: Frame): number {
  if (line === undefined || corpus.kindOf(unit + 1) !== "closure") return unit;
  const byLine = corpus.unitAt(corpus.fileOf[unit]!, line);
  return byLine !== undefined && corpus.functionOf(byLine) === unit ? byLine : unit;
}

/** Line numbers go stale, so a frame's name counts first, then the code that it quotes, and its line last. */
function byPath(corpus: Corpus, frame: Frame, { files, certainty, compiled }: LocatedPath): Location | undefined {
  const inFiles = (unit: number) => files.includes(corpus.fileOf[unit]!);
  const at = (unit: number, sure: number) => ({ file: corpus.fileOf[unit]!, unit, certainty: sure });
  if (files.length === 0) return undefined;

  const bearers = frame.isAnonymous ? mentioning(corpus, frame.name) : named(corpus, frame.name);
  const byName = closest(corpus, bearers.filter(inFiles), frame.isAnonymous ? { ...frame, name: undefined } : frame);
  if (byName !== undefined)
    return at(compiled ? byName : innermost(corpus, byName, frame), Math.min(1, certainty + CONFIRMED));
  const quoting = [...unitsQuoting(corpus, frame.source ?? "")].filter(
    ([unit, share]) => inFiles(unit) && share > QUOTED_SHARE,
  );
  const bySource = closest(
    corpus,
    quoting.map(([unit]) => unit),
    frame,
  );
  if (bySource !== undefined) return at(bySource, Math.min(1, certainty + CONFIRMED));
  if (certainty < LIKELY_PATH || files.length > MAX_NAMESAKES) return undefined;

  const file = files[0]!;
  const byLine = frame.line === undefined || compiled ? undefined : corpus.unitAt(file, frame.line);
  // A name or a line of code that is not there hints at another version. An inner function is part of its outer one.
  const isInner = byLine !== undefined && mentioning(corpus, frame.name).includes(byLine);
  const hasFunctions = corpus.unitsOf(file).some((unit) => corpus.isFunction(unit));
  const contradicted = (frame.name !== undefined || frame.source !== undefined) && hasFunctions && !isInner;
  return at(
    byLine ?? corpus.firstUnit(file),
    (certainty * (contradicted ? CERTAINTY.doubtfulLine : CERTAINTY.line)) / files.length,
  );
}

/** For frames without a path, and for bundles: the name must agree in its class or module, or be the only one. */
function byName(corpus: Corpus, frame: Frame): Location | undefined {
  const steps = frame.name?.split(".") ?? [];
  const units = named(corpus, frame.name);
  const fits = units.map((unit) => {
    const own = corpus.unit(unit).name.split(".");
    const module = modulesOf(corpus).stepsOf(corpus.fileOf[unit]!);
    // A namespace follows the folders, and takes in the file's name only where files are modules.
    const spellings = [own, [...module, ...own], [...module.slice(0, -1), ...own]];
    return Math.max(...spellings.map((spelling) => sharedEnding(spelling.map(fold), steps.map(fold))));
  });
  const most = Math.max(0, ...fits);
  const fitting = units.filter((_, i) => fits[i] === most);
  const unit = closest(corpus, fitting, frame);
  if (unit === undefined || fitting.length > MAX_NAMESAKES) return undefined;
  const isQualified = most > 1;
  const isBundled = !frame.path || (/\.[cm]?js$/.test(frame.path) && /\.[cm]?[jt]sx?$/.test(corpus.pathOf(unit)));
  if (!isBundled && most < TELLING_STEPS) return undefined;
  if (!isQualified && (lastName(frame.name!).length < TELLING_LETTERS || (!frame.path && ownerName(frame.name!))))
    return undefined;
  const distinct = new Set(fitting.map((other) => corpus.fileOf[other])).size;
  return {
    file: corpus.fileOf[unit]!,
    unit,
    certainty: (isQualified ? CERTAINTY.qualifiedName : CERTAINTY.bareName) / distinct,
  };
}

/** A cell has no path, and is mostly the reporter's own. It is a notebook's here only if that has its line of code. */
function byCell(corpus: Corpus, frame: Frame): Location | undefined {
  const isInNotebook = (unit: number) => corpus.pathOf(unit).endsWith(".ipynb");
  const quoting = [...unitsQuoting(corpus, frame.source ?? "")].filter(
    ([unit, share]) => isInNotebook(unit) && share > QUOTED_SHARE,
  );
  const unit = closest(
    corpus,
    quoting.map(([other]) => other),
    { ...frame, line: undefined },
  );
  if (unit === undefined || quoting.length > MAX_NAMESAKES) return undefined;
  const isNamed = frame.name === lastName(corpus.unit(unit).name);
  return { file: corpus.fileOf[unit]!, unit, certainty: isNamed ? 1 : CERTAINTY.unnamedCell / quoting.length };
}

/** Compiling loses a template's lines, so the report's words choose among its places. */
function likeliestPlace(query: Query, file: number): number | undefined {
  const scores = bm25(query, "body", "all");
  const places = query.corpus.unitsOf(file).filter((unit) => query.corpus.isPlace(unit));
  return places.sort((a, b) => scores[b]! - scores[a]! || a - b)[0];
}

function locateFrame(query: Query, frame: Frame): Location | undefined {
  const { corpus } = query;
  if (frame.isInCell) return byCell(corpus, frame) ?? byName(corpus, frame);
  if (!frame.path) return byName(corpus, frame);
  const path = locatePath(corpus, frame.path);
  const files = inNamedPackage(query, path.files, (file) => file);
  const location = byPath(corpus, frame, { ...path, files }) ?? byName(corpus, frame);
  const lacksPlace = location && frame.through === "a compiled template" && !corpus.isPlace(location.unit);
  return lacksPlace ? { ...location, unit: likeliestPlace(query, location.file) ?? location.unit } : location;
}

/** The frames that lie in this repository, in the order of the report's traces. */
export const locatedFrames = oncePer((query: Query): LocatedFrame[] =>
  query.report.traces.flatMap((trace) =>
    trace.frames.flatMap((frame, position) => {
      const location = locateFrame(query, frame);
      return location ? [{ frame, trace, position, ...location }] : [];
    }),
  ),
);

export const ROLE_WEIGHTS = { cause: 1, effect: 0.6, bystander: 0.25 };

/** Whether a frame is in code that can be ranked, not in a test. */
export function isInSource(corpus: Corpus, { file, unit }: Location): boolean {
  return corpus.files[file]!.role !== "test" && !corpus.unit(unit).test;
}
