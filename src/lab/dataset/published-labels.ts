import { groupBy } from "../../base/memo.ts";
import { languageOf } from "../../code/languages.ts";
import { isFunction, type Unit } from "../../code/outline.ts";
import { outlineOf } from "../../code/parse.ts";
import { formatLabel, type Instance, parsePlace, type UnitName } from "./instance.ts";
import type { FunctionLabel, Marks } from "./marks.ts";
import { type ReadableFiles, readSources } from "./sources.ts";

/** Besides the class's own name. */
const CONSTRUCTORS = ["__init__", "constructor", "initialize", "__construct", "new"];

/** Ties published names to the units of `files`; places in other files are dropped. */
export async function publishedLabels(
  files: string[],
  places: readonly UnitName[],
  snapshot: ReadableFiles,
): Promise<Marks> {
  const placesIn = groupBy(places, ({ path }) => path);
  const sources = await readSources(snapshot, [...placesIn.keys()]);
  const present = new Set(snapshot.files.map(({ path }) => path));
  const functions = new Map<string, FunctionLabel>();
  const outside: UnitName[] = [];
  const unresolved = places.length === 0 ? files.filter((path) => !present.has(path)) : [];

  for (const path of files.filter((path) => placesIn.has(path))) {
    const source = sources.get(path);
    const language = languageOf(path, source);
    const units = language && source !== undefined ? (await outlineOf(source, language)).units : [];
    const callables = groupBy(units.filter(isFunction), ({ name }) => name);
    for (const place of placesIn.get(path)!) {
      const isClass = units.some(({ kind, name }) => kind === "class" && name === place.name);
      if (isClass || place.name === "") outside.push(place);
      if (place.name === "") continue;
      const overloads = functionNamed(place.name, isClass, callables) ?? definerOf(place.name, units, source ?? "");
      const label = { path, name: overloads[0]?.name ?? place.name };
      functions.set(
        formatLabel(label),
        overloads.length === 1 ? { ...label, startLine: overloads[0]!.startLine } : label,
      );
      if (overloads.length === 0) unresolved.push(formatLabel(place));
    }
  }
  return { files, functions: [...functions.values()], outside, unresolved };
}

/** A nested function counts as the function around it, and a class as its constructor. */
function functionNamed(name: string, isClass: boolean, callables: ReadonlyMap<string, Unit[]>): Unit[] | undefined {
  const steps = name.split(".");
  const enclosing = steps.map((_, index) => steps.slice(0, index + 1).join("."));
  const constructors = [...CONSTRUCTORS, steps.at(-1)].map((method) => `${name}.${method}`);
  const names = isClass ? [...constructors, ...enclosing] : enclosing;
  return names.map((candidate) => callables.get(candidate)).find(Boolean);
}

/** Some lists leave the outer function out of a nested one's name: `Cache.wrapper` for `Cache.wrap.wrapper`. */
function definerOf(name: string, units: readonly Unit[], source: string): Unit[] {
  const scope = name.slice(0, name.lastIndexOf(".") + 1);
  const header = `def ${name.slice(scope.length)}(`;
  const lines = source.split("\n");
  const definers = units
    .filter((unit) => isFunction(unit) && unit.name.startsWith(scope) && !unit.name.includes(".", scope.length))
    .filter(({ startLine, endLine }) => lines.slice(startLine, endLine).some((line) => line.includes(header)));
  return definers.length === 1 ? definers : [];
}

/** The functions that an instance lists, and all the files that it names. */
export function publishedIn({ edit_functions, gold_files, edited_files }: Instance) {
  const names = (edit_functions ?? []).map(parsePlace);
  return { names, paths: new Set([...(gold_files ?? edited_files ?? []), ...names.map(({ path }) => path)]) };
}
