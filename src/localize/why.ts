import { distance } from "fastest-levenshtein";
import { WherefixError } from "../base/errors.ts";
import { definedBy } from "../code/outline.ts";
import { classifyPaths, isWanted } from "../code/roles.ts";
import type { Corpus } from "../index/corpus.ts";
import { unitsCalled } from "../index/find-units.ts";
import type { ListName } from "../models/ranker.ts";
import type { Ranking } from "../ranker/ranking.ts";
import { isEndOf, lastName } from "../text/names.ts";
import type { Target } from "../text/target.ts";

/** What to look for in a ranking: a file in its list, or any of the units that share a name. */
export type Sought = { readonly file: number; readonly list: ListName } | { readonly units: readonly number[] };

export interface LeftOut {
  readonly reason: string;
}

const NO_CANDIDATE = "too little in the report points at it: it was not among the candidates that the ranker reads";
const NAMES_OFFERED = 8;

function offer(names: readonly string[]): string {
  return names.slice(0, NAMES_OFFERED).join(", ") + (names.length > NAMES_OFFERED ? " and more" : "");
}

/** The one path that ends in some steps, such as a file's name, in the first of the `lists` that has any. */
export function pathEndingIn(steps: string, ...lists: readonly (readonly string[])[]): string | undefined {
  const paths = lists.map((list) => list.filter((path) => isEndOf(steps, path))).find(({ length }) => length > 0) ?? [];
  if (paths.length <= 1) return paths[0];
  throw new WherefixError("not-found", `Several files are called ${steps}: ${offer(paths)}. Give one of those paths.`);
}

/** The rule against a file that exists, but is not in the corpus and was left out by no rule of a listing. */
export function ruleAgainstUnlisted(path: string, whereabouts: "listed" | "ignored"): string {
  if (whereabouts === "listed" && !isWanted(path)) return classifyPaths([path])[0]!.rule;
  return "ignored by git, a link, or in a submodule";
}

/** What a target in a file of the corpus stands for, or why no report could rank it. */
export function soughtIn(corpus: Corpus, { path, name, line }: Target): Sought | LeftOut {
  const file = corpus.fileAt(path)!;
  const list = corpus.listOf(file);
  if (!list) return { reason: corpus.ruleAgainst(file)! };
  if (name && list === "tests") return { reason: "a test: add --tests to rank the functions of tests" };
  const units = name ? unitsNamed(corpus, file, name, line) : line === undefined ? [] : placeAround(corpus, file, line);
  if (units.length === 0) return { file, list };
  if (units.some((unit) => corpus.searched[unit])) return { units };
  return { reason: "an inline test: add --tests to rank test code" };
}

/** None in a test that is ranked as a whole. */
function placeAround(corpus: Corpus, file: number, line: number): number[] {
  const unit = corpus.unitAt(file, line);
  if (unit !== undefined) return corpus.isPlace(unit) && corpus.listOf(file) !== "tests" ? [unit] : [];
  const { endLine } = corpus.unit(corpus.firstUnit(file));
  const message = `${corpus.files[file]!.path} has no line ${line}. Give one from 1 to ${endLine}.`;
  throw new WherefixError("not-found", message);
}

/** Where several units have the name, a line chooses those around it. */
function unitsNamed(corpus: Corpus, file: number, name: string, line?: number): number[] {
  const all = corpus.unitsOf(file);
  const named = unitsCalled(corpus, all, name);
  const around = named.filter((unit) => {
    const { commentLine, endLine } = corpus.unit(unit);
    return line !== undefined && commentLine <= line && line <= endLine;
  });
  if (named.length > 0) return around.length > 0 ? around : named;

  const remoteness = (other: string) => distance(lastName(other).toLowerCase(), lastName(name).toLowerCase());
  const names = [...new Set(all.flatMap((unit) => definedBy(corpus.unit(unit))))].sort(
    (a, b) => remoteness(a) - remoteness(b),
  );
  const advice = names.length > 0 ? `It has ${offer(names)}.` : "Give a line, or leave out the name.";
  const message = `${corpus.files[file]!.path} has no function, class or other definition ${name}. ${advice}`;
  throw new WherefixError("not-found", message);
}

/** A class comes before its fields, which have its name. A function whose closure alone is ranked is no place. */
export function standingOf(ranking: Ranking, sought: Sought): { list: ListName; position: number } | LeftOut {
  for (const list of "file" in sought ? [sought.list] : (["classes", "places", "functions"] as const)) {
    const position = ranking[list].findIndex(({ file, unit }) =>
      "file" in sought ? file === sought.file : sought.units.includes(unit!),
    );
    if (position >= 0) return { list, position };
  }
  return { reason: NO_CANDIDATE };
}
