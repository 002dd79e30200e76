import { oncePer } from "../base/memo.ts";
import { definedBy } from "../code/outline.ts";
import type { Corpus } from "./corpus.ts";

/** Every function that can be ranked, in order. */
export const searchedFunctions = oncePer((corpus: Corpus): readonly number[] =>
  [...corpus.searched.keys()].filter((unit) => corpus.searched[unit] && corpus.isFunction(unit)),
);

/** The units at a place: none, one, or its overloads. */
export function unitsAt(corpus: Corpus, { path, name }: { readonly path: string; readonly name: string }): number[] {
  const file = corpus.fileAt(path);
  return file === undefined ? [] : corpus.unitsOf(file).filter((unit) => corpus.unit(unit).name === name);
}

/** Of `units`, those called `name`; else those that define it, or of which it is the end. */
export function unitsCalled(corpus: Corpus, units: readonly number[], name: string): number[] {
  const exact = units.filter((unit) => corpus.unit(unit).name.replaceAll("::", ".") === name.replaceAll("::", "."));
  if (exact.length > 0) return exact;
  const ending = name.startsWith(".") ? name : `.${name}`;
  return units.filter((unit) => definedBy(corpus.unit(unit)).some((own) => `.${own}`.endsWith(ending)));
}
