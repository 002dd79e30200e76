import { classifyPaths, isWanted } from "../code/roles.ts";
import { WherefixError } from "../config/errors.ts";
import type { Corpus } from "../index/corpus.ts";
import { fileNumbers } from "../index/file-numbers.ts";
import type { ListName } from "../models/ranker.ts";
import type { Ranking } from "./ranking.ts";

/** A file, or in it the unit with a name or around a line. Beside a name, the line tells overloads apart. */
export interface Target {
  readonly path: string;
  readonly name?: string;
  readonly line?: number;
}

export type Standing = { readonly list: ListName; readonly position: number } | { readonly reason: string };

const NO_CANDIDATE = "too little in the report points at it: it was not among the candidates that the ranker reads";

/** The rule against a file that is not in the corpus. `whereabouts` is asked only when no rule of a listing names it. */
export async function ruleAgainstPath(
  path: string,
  leftOut: ReadonlyMap<string, string>,
  whereabouts: () => Promise<"listed" | "ignored" | "missing">,
): Promise<string> {
  const known = leftOut.get(path);
  if (known) return known;
  const found = await whereabouts();
  if (found === "missing") {
    throw new WherefixError("not-found", `There is no file ${path}. Give its path from the repository's root.`);
  }
  if (found === "listed" && !isWanted(path)) return classifyPaths([path])[0]!.rule;
  return "ignored by git, a link, or in a submodule";
}

/** Where a file of the corpus, or a unit in it, stands in a ranking; or why it is in no list. */
export function standingOf(corpus: Corpus, ranking: Ranking, { path, name: given, line }: Target): Standing {
  const file = fileNumbers(corpus).get(path)!;
  const fileList = corpus.listOf(file);
  if (!fileList) return { reason: corpus.ruleAgainst(file)! };
  const around = line === undefined ? undefined : corpus.unitAt(file, line);
  // Code outside functions and classes has no name, and is ranked with its file.
  const name = given ?? ((around !== undefined && corpus.unit(around).name) || undefined);
  if (name === undefined) {
    if (line !== undefined && around === undefined) {
      const last = corpus.unit(corpus.firstUnit(file)).endLine;
      throw new WherefixError("not-found", `${path} has no line ${line}. Give one from 1 to ${last}.`);
    }
    const position = ranking[fileList].findIndex((ranked) => ranked.file === file);
    return position < 0 ? { reason: NO_CANDIDATE } : { list: fileList, position };
  }
  if (fileList === "tests") return { reason: "a test: add --tests to rank the functions of tests" };
  if (!corpus.searched[corpus.firstUnit(file)]) return { reason: "this file is ranked as a whole, not by function" };

  const all = corpus.unitsOf(file);
  const named = all.filter((unit) => corpus.unit(unit).name === name);
  const exact = named.includes(around!) ? [around!] : named;
  const units = exact.length > 0 ? exact : all.filter((unit) => corpus.unit(unit).name.endsWith(`.${name}`));
  if (units.length === 0) {
    const names = all.flatMap((unit) => corpus.unit(unit).name || []);
    const offer =
      names.length > 0
        ? `It has ${names.slice(0, 8).join(", ")}${names.length > 8 ? " and more" : ""}.`
        : "Leave out the name.";
    throw new WherefixError("not-found", `${path} has no function or class ${name}. ${offer}`);
  }
  for (const list of ["functions", "classes"] as const) {
    const position = ranking[list].findIndex(({ unit }) => units.includes(unit!));
    if (position >= 0) return { list, position };
  }
  return { reason: corpus.searched[units[0]!] ? NO_CANDIDATE : "an inline test: add --tests to rank test code" };
}
