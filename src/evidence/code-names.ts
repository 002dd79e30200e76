import { memoized, oncePer } from "../base/memo.ts";
import { modulesOf } from "../graph/modules.ts";
import { symbolsOf } from "../graph/symbols.ts";
import type { Corpus } from "../index/corpus.ts";
import { partsOf, wholeTerm } from "../text/terms.ts";

/** A name in the code, with its terms. Equal names of a corpus are one object, which is quick to look up. */
export interface CodeName {
  readonly text: string;
  readonly parts: readonly string[];
  readonly whole: string;
}

export const codeNames = oncePer((corpus: Corpus) => {
  const symbols = symbolsOf(corpus);
  const of = memoized((text: string): CodeName => ({ text, parts: partsOf(text), whole: wholeTerm(text) }));
  return {
    of,
    ofUnit: memoized((unit: number) => of(symbols.nameOf(unit))),
    ofOwner: memoized((unit: number) => of(symbols.ownerOf(unit))),
    ofFile: memoized((file: number) => of(modulesOf(corpus).stepsOf(file).at(-1)!)),
  };
});
