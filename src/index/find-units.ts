import { oncePer } from "../base/memo.ts";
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
