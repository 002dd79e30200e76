import { oncePer, remember } from "../base/memo.ts";
import type { Corpus } from "../index/corpus.ts";
import { folderOf } from "../text/names.ts";

/** Each file's group, numbered from 0. */
export interface Grouping {
  readonly groupOf: Int32Array;
  readonly count: number;
}

export function groupingBy({ files }: Corpus, keyOf: (path: string) => string): Grouping {
  const numbers = new Map<string, number>();
  const groupOf = Int32Array.from(files, ({ path }) => remember(numbers, keyOf(path), () => numbers.size));
  return { groupOf, count: numbers.size };
}

/** Files by their folder, and by the folder above that. */
export const foldersOf = oncePer((corpus: Corpus) => ({
  own: groupingBy(corpus, folderOf),
  parent: groupingBy(corpus, (path) => folderOf(folderOf(path).replace(/\/$/, ""))),
}));

/** Shrinks a small group's mean towards zero, as if it had so many more files. */
const PRIOR_FILES = 2;

/** For each file, the root mean square of the values of the other ranked files in its group. */
export function levelAround(corpus: Corpus, { groupOf, count }: Grouping, levelOf: (file: number) => number) {
  const squares = new Float32Array(groupOf.length);
  const [sums, sizes] = [new Float64Array(count), new Uint32Array(count)];
  for (let file = 0; file < groupOf.length; file++) {
    if (corpus.listOf(file) !== "files") continue;
    squares[file] = levelOf(file) ** 2;
    sums[groupOf[file]!]! += squares[file]!;
    sizes[groupOf[file]!]!++;
  }
  return squares.map((own, file) =>
    Math.sqrt(Math.max(0, sums[groupOf[file]!]! - own) / (sizes[groupOf[file]!]! + PRIOR_FILES)),
  );
}
