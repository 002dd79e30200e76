import type { FileHit, PlaceHit, RepositoryHit, Result, UnitHit } from "../localize/result.ts";
import { excerpt } from "../text/lines.ts";
import { percent } from "../text/percent.ts";
import { bestReasons, evidenceLines } from "./reasons.ts";

export type Hit = FileHit | UnitHit | PlaceHit;

export const isUnit = (hit: Hit): hit is UnitHit | PlaceHit => "name" in hit;
export const isPlace = (hit: Hit): hit is PlaceHit => "focus" in hit;

/** A hit with less than this chance is only named. */
const UNLIKELY = 0.05;

/** What a reader is told before the name of a place of each kind. Any other kind is a word that says it. */
const KIND_WORDS: Record<string, string> = {
  function: "",
  method: "",
  closure: "",
  class: "",
  cell: "",
  code: "top-level",
  fields: "fields of",
};

/** What to call a class or a place: `rule` and `.tooltip`, or no kind and `RateTable.band`. */
export function labelParts({ kind, name }: Pick<PlaceHit, "kind" | "name">): { kind: string; name: string } {
  const words = KIND_WORDS[kind] ?? kind;
  if (name.trim() === "") return { kind: "", name: kind };
  return { kind: words, name: words === "" ? name : excerpt(name) };
}

/** The same in one piece, not yet escaped. */
export function labelOf(place: Pick<PlaceHit, "kind" | "name">): string {
  const { kind, name } = labelParts(place);
  return kind ? `${kind} ${name}` : name;
}

/** The lines to show of a hit, the likeliest first. */
export function markedLines(hit: Hit): readonly number[] {
  return isPlace(hit) ? hit.focus : evidenceLines(hit);
}

/** Where to open an editor; a file whose evidence names no line has none. */
export function openingLine(hit: Hit): number | undefined {
  if (isPlace(hit)) return hit.focus[0] ?? hit.startLine;
  return isUnit(hit) ? hit.startLine : evidenceLines(hit)[0];
}

/** Whether the hit at a position of its list deserves more of the reader's time than its name does. */
export function hasChance({ confidence }: Pick<Hit, "confidence">, position: number): boolean {
  return position === 0 || confidence === null || confidence >= UNLIKELY;
}

/** The repositories worth naming to a reader: the likeliest, and the others that have a chance. */
export function likelyRepositories({ repositories = [] }: Result): RepositoryHit[] {
  return repositories.filter(({ confidence }, at) => at === 0 || confidence >= 0.02);
}

/** For formats with a single list: the places, then the files that none of them stands for. */
export function singleList({ places, files }: Result): Hit[] {
  const fileOf = ({ repo, path }: Hit) => `${repo}\0${path}`;
  const covered = new Set(places.map(fileOf));
  return [...places, ...files.filter((hit) => !covered.has(fileOf(hit)))];
}

/** The label, the confidence and the best reasons in one line, not yet escaped. */
export function summary(hit: Hit, reasons: number): string {
  const subject = (isUnit(hit) ? labelOf(hit) : "this file") + (hit.repo ? ` in ${hit.repo}` : "");
  const chance = hit.confidence === null ? "" : ` (${percent(hit.confidence)})`;
  return [subject + chance, bestReasons(hit, reasons).join("; ")].filter(Boolean).join(": ");
}

/** A hit's lines as GitHub addresses them, after `https://github.com/OWNER/NAME/blob/COMMIT`. */
export function permalink(base: string, hit: Hit): string {
  const line = openingLine(hit);
  const end = isUnit(hit) && !isPlace(hit) ? `-L${hit.endLine}` : "";
  return `${base}/${urlPath(hit.path)}${line === undefined ? "" : `#L${line}${end}`}`;
}

/** A path as part of a URL. Parentheses are encoded too, since they would end a Markdown link. */
export function urlPath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
}
