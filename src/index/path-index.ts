import { moduleSteps, standsForFolder } from "../code/module-steps.ts";
import { folderOf, stemOfPath } from "../text/names.ts";
import { DraftWriter } from "./draft-writer.ts";
import { type Field, keyOf } from "./keys.ts";
import { COUNT_BITS, lowerBound, MAX_COUNT, type Pairs, sortByKey } from "./segment.ts";
import type { Postings } from "./view.ts";

/**
 * Postings with one document per file. `body` holds the terms of its folder and name, `path` its whole path, `defines`
 * the last of its module steps, and `member` the folder of a Go file, which is its package.
 */
export type PathIndex = Pairs;

export function pathIndexOf(files: readonly { readonly path: string }[]): PathIndex {
  const writer = new DraftWriter();
  for (const { path } of files) {
    const [folder, stem] = [folderOf(path), stemOfPath(path)];
    writer.addText("body", folder);
    writer.addText("body", stem);
    writer.addName("path", path);
    writer.addName("defines", standsForFolder(path) ? moduleSteps(path).at(-1)! : stem);
    if (path.endsWith(".go")) writer.addName("member", folder);
    writer.endDocument([]);
  }
  return sortByKey(writer.take());
}

/** The files whose paths hold `text` in a field, in order. */
export function pathPostings({ keys, postings }: PathIndex, field: Field, text: string): Postings {
  const key = keyOf(field, text);
  const documents: number[] = [];
  const counts: number[] = [];
  for (let i = lowerBound(keys, key); i < keys.length && keys[i] === key; i++) {
    documents.push(postings[i]! >>> COUNT_BITS);
    counts.push(postings[i]! & MAX_COUNT);
  }
  return { documents, counts };
}
