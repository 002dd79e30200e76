import { oncePer } from "../text/memo.ts";
import type { Corpus } from "./corpus.ts";

/** Each file's number, by its path. */
export const fileNumbers = oncePer(({ files }: Corpus): ReadonlyMap<string, number> => {
  const numbers = new Map<string, number>();
  for (let file = 0; file < files.length; file++) numbers.set(files[file]!.path, file);
  return numbers;
});
