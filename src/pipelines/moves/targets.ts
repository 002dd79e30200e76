// What a model's words for a file or a place stand for in the index. Nothing else can be reached.
import { WherefixError } from "../../base/errors.ts";
import type { Corpus } from "../../index/corpus.ts";
import { unitsCalled } from "../../index/find-units.ts";
import { isEndOf, lastName } from "../../text/names.ts";
import { parseTarget, type TargetWithRange } from "../../text/target.ts";

/** A file, and in it some units, some lines, or neither. */
export interface Resolved extends Pick<TargetWithRange, "line" | "lastLine"> {
  readonly file: number;
  /** Those with the name that was given, nearest to the line first. */
  readonly units: readonly number[];
}

/** The same words for what is missing and what is left out, so that a caller learns nothing of the latter. */
export function notIndexed(text: string): WherefixError {
  return new WherefixError("not-found", `${text} is not among the ranked files or their names.`);
}

/** The files at a path, or else those whose paths end in it. */
function filesAt(corpus: Corpus, given: string): number[] {
  const path = given.replaceAll("\\", "/").replace(/^\.\//, "");
  const exact = corpus.fileAt(path);
  const files = exact === undefined ? corpus.files.flatMap((file, i) => (isEndOf(path, file.path) ? i : [])) : [exact];
  return files.filter((file) => corpus.listOf(file));
}

/** Reads `path`, `path:name`, `path:line`, `path:first-last`, a hit's id, or a name alone, which may fit many. */
export function resolveTarget(corpus: Corpus, text: string): Resolved[] {
  const { path, name, line, lastLine } = parseTarget(text);
  const files = filesAt(corpus, path);
  if (files.length === 0) return byName(corpus, text);
  if (name === undefined) return files.map((file) => ({ file, units: [], line, lastLine }));
  const remoteness = (unit: number) => {
    const { startLine, endLine } = corpus.unit(unit);
    return line === undefined ? 0 : Math.max(0, startLine - line, line - endLine);
  };
  const found = files.flatMap((file) => {
    const units = unitsCalled(corpus, corpus.unitsOf(file), name).sort((a, b) => remoteness(a) - remoteness(b));
    return units.length > 0 ? { file, units, line, lastLine } : [];
  });
  if (found.length > 0) return found;
  throw new WherefixError("not-found", `${path} has no ${name}. Ask for its outline, or for lines.`);
}

function byName(corpus: Corpus, text: string): Resolved[] {
  const name = text.replace(/::|#/g, ".").replace(/\(\)$/, "");
  const units = unitsCalled(corpus, corpus.find("defines", lastName(name)), name);
  const files = [...new Set(units.map((unit) => corpus.fileOf[unit]!))];
  if (files.length === 0) throw notIndexed(text);
  return files.map((file) => ({ file, units: units.filter((unit) => corpus.fileOf[unit] === file) }));
}

/** The units that a target names, or the place around its line. */
export function unitsAt(corpus: Corpus, text: string): number[] {
  const units = resolveTarget(corpus, text).flatMap(({ file, units, line }) => {
    if (line === undefined) return units;
    return units[0] ?? corpus.unitAt(file, line) ?? [];
  });
  if (units.length > 0) return units;
  throw new WherefixError("not-found", `${text} names no place. Give path:name or path:line.`);
}
