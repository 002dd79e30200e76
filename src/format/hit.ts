import type { FileHit, RepositoryHit, Result, UnitHit } from "../localize/result.ts";
import { percent } from "../text/percent.ts";

export type Hit = FileHit | UnitHit;

export const isUnit = (hit: Hit): hit is UnitHit => "name" in hit;

/** Facts that a reader can check at a glance come before heavier evidence, and what holds for any report comes last. */
const PLAIN = ["opinion", "diff", "path", "frame", "message", "mention"];
const GENERAL = ["size", "churn", "context"];
const standing = ({ signal }: Hit["evidence"][number]) =>
  PLAIN.includes(signal) ? 0 : GENERAL.includes(signal) ? 2 : 1;

/** The signal `other` sums up what has no fact to show; only `why` lists it. */
const supporting = (hit: Hit) =>
  hit.evidence
    .filter(({ signal, weight }) => weight > 0 && signal !== "other")
    .sort((a, b) => standing(a) - standing(b));

/** The reasons in a hit's favour that are most worth showing. */
export function bestReasons(hit: Hit, count: number): string[] {
  return [...new Set(supporting(hit).map(({ reason }) => reason.trim()))].filter(Boolean).slice(0, count);
}

/** The lines that speak for a hit, in the order of its best reasons. */
export function evidenceLines(hit: Hit): number[] {
  return [...new Set(supporting(hit).flatMap(({ lines }) => lines))];
}

/** Where to open an editor; a file whose evidence names no line has none. */
export function openingLine(hit: Hit): number | undefined {
  return isUnit(hit) ? hit.startLine : evidenceLines(hit)[0];
}

/** The repositories worth naming to a reader: the likeliest, and the others that have a chance. */
export function likelyRepositories({ repositories = [] }: Result): RepositoryHit[] {
  return repositories.filter(({ confidence }, at) => at === 0 || confidence >= 0.02);
}

/** For formats with a single list: the functions, then the files that none of them stands for. */
export function places({ functions, files }: Result): Hit[] {
  const fileOf = ({ repo, path }: Hit) => `${repo}\0${path}`;
  const covered = new Set(functions.map(fileOf));
  return [...functions, ...files.filter((hit) => !covered.has(fileOf(hit)))];
}

/** The name, the confidence and the best reasons in one line, not yet escaped. */
export function summary(hit: Hit, reasons: number): string {
  const subject = (isUnit(hit) ? hit.name : "this file") + (hit.repo ? ` in ${hit.repo}` : "");
  const chance = hit.confidence === null ? "" : ` (${percent(hit.confidence)})`;
  return [subject + chance, bestReasons(hit, reasons).join("; ")].filter(Boolean).join(": ");
}

/** A hit's lines as GitHub addresses them, after `https://github.com/OWNER/NAME/blob/COMMIT`. */
export function permalink(base: string, hit: Hit): string {
  const line = openingLine(hit);
  const anchor = line === undefined ? "" : `#L${line}${isUnit(hit) ? `-L${hit.endLine}` : ""}`;
  return `${base}/${urlPath(hit.path)}${anchor}`;
}

/** A path as part of a URL. Parentheses are encoded too, since they would end a Markdown link. */
export function urlPath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
}
