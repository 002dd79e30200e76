import { definedBy, type Outline } from "../code/outline.ts";
import type { IndexedFile } from "../index/corpus.ts";
import { folderOf, lastName, stemOfPath } from "../text/names.ts";
import { termsOfWord } from "../text/terms.ts";
import { WordScanner } from "../text/words.ts";
import type { FileFields } from "./layout.ts";

function add(counts: Map<string, number>, key: string, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** Each term once more for every doubling of its count: BM25 saturates anyway, and the server has a fifth to read. */
export function spacedTerms(text: string): string {
  const words = new Map<string, number>();
  for (const scanner = new WordScanner(text); scanner.next(); ) add(words, scanner.word, 1);
  const terms = new Map<string, number>();
  for (const [word, count] of words) for (const term of termsOfWord(word)) add(terms, term, count);
  return Array.from(terms, ([term, count]) => `${term} `.repeat(1 + Math.floor(Math.log2(count)))).join("");
}

export function fieldsOf({ path, role }: IndexedFile, text: string, { units }: Outline): FileFields {
  const names = units.flatMap(definedBy).map(lastName);
  return {
    role,
    body: spacedTerms(text),
    names: spacedTerms(names.join(" ")),
    path: spacedTerms(`${folderOf(path)} ${stemOfPath(path)}`),
    defines: [...new Set(names)].join(" "),
  };
}
