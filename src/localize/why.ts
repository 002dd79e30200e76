import { distance } from "fastest-levenshtein";
import { WherefixError } from "../base/errors.ts";
import { definedBy } from "../code/outline.ts";
import { classifyPaths, isWanted } from "../code/roles.ts";
import type { Corpus } from "../index/corpus.ts";
import type { ListName } from "../models/ranker.ts";
import type { Ranking } from "../ranker/ranking.ts";
import { lastName } from "../text/names.ts";
import type { Target } from "../text/target.ts";

/** What to look for in a ranking: a file in its list, or any of the units that share a name. */
export type Sought = { readonly file: number; readonly list: ListName } | { readonly units: readonly number[] };

export interface LeftOut {
  readonly reason: string;
}

const NO_CANDIDATE = "too little in the report points at it: it was not among the candidates that the ranker reads";
const NAMES_OFFERED = 8;

/** The rule against a file that exists, but is not in the corpus and was left out by no rule of a listing. */
export function ruleAgainstUnlisted(path: string, whereabouts: "listed" | "ignored"): string {
  if (whereabouts === "listed" && !isWanted(path)) return classifyPaths([path])[0]!.rule;
  return "ignored by git, a link, or in a submodule";
}

/** What a target in a file of the corpus stands for, or why no report could rank it. */
export function soughtIn(corpus: Corpus, { path, name: given, line }: Target): Sought | LeftOut {
  const file = corpus.fileAt(path)!;
  const list = corpus.listOf(file);
  if (!list) return { reason: corpus.ruleAgainst(file)! };
  const around = line === undefined ? undefined : corpus.unitAt(file, line);
  // A test that is ranked as a whole has no name at any line.
  const name = given ?? ((around !== undefined && corpus.unit(around).name) || undefined);
  if (name === undefined) {
    if (line === undefined || around !== undefined) return { file, list };
    const last = corpus.unit(corpus.firstUnit(file)).endLine;
    throw new WherefixError("not-found", `${path} has no line ${line}. Give one from 1 to ${last}.`);
  }
  if (list === "tests") return { reason: "a test: add --tests to rank the functions of tests" };

  const all = corpus.unitsOf(file);
  const named = all.filter((unit) => corpus.unit(unit).name === name);
  const exact = named.includes(around!) ? [around!] : named;
  const fits = (unit: number) => definedBy(corpus.unit(unit)).some((other) => `.${other}`.endsWith(`.${name}`));
  const units = exact.length > 0 ? exact : all.filter(fits);
  if (units.some((unit) => corpus.searched[unit])) return { units };
  if (units.length > 0) return { reason: "an inline test: add --tests to rank test code" };

  const remoteness = (other: string) => distance(lastName(other).toLowerCase(), lastName(name).toLowerCase());
  const names = [...new Set(all.flatMap((unit) => definedBy(corpus.unit(unit))))].sort(
    (a, b) => remoteness(a) - remoteness(b),
  );
  const offered = names.slice(0, NAMES_OFFERED).join(", ") + (names.length > NAMES_OFFERED ? " and more" : "");
  const advice = offered ? `It has ${offered}.` : "Leave out the name.";
  throw new WherefixError("not-found", `${path} has no function, class or other definition ${name}. ${advice}`);
}

export function standingOf(ranking: Ranking, sought: Sought): { list: ListName; position: number } | LeftOut {
  for (const list of "file" in sought ? [sought.list] : (["functions", "classes", "places"] as const)) {
    const position = ranking[list].findIndex(({ file, unit }) =>
      "file" in sought ? file === sought.file : sought.units.includes(unit!),
    );
    if (position >= 0) return { list, position };
  }
  return { reason: NO_CANDIDATE };
}
