import { append, remember } from "../text/memo.ts";
import { folderOf, stemOfPath } from "../text/names.ts";
import { termsOf } from "../text/terms.ts";

/** Each term of some files' folders and names, with the numbers of the files that have it, once for each time. */
export type PathTerms = readonly (readonly [term: string, files: readonly number[]])[];

export function pathTermsOf(files: readonly { readonly path: string }[]): PathTerms {
  const split = new Map<string, string[]>();
  const filesWith = new Map<string, number[]>();
  const add = (text: string, file: number) => {
    for (const term of remember(split, text, termsOf)) append(filesWith, term, file);
  };
  files.forEach(({ path }, file) => {
    add(folderOf(path), file);
    add(stemOfPath(path), file);
  });
  return [...filesWith];
}
