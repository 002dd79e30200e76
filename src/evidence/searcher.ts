import type { Collection, Matches } from "../index/bm25.ts";

/** Where a term can be looked for. */
export type Scope = "body" | "name" | "owner" | "literal" | "class" | "file" | "fileNames" | "path" | "commits";

export interface Searcher {
  readonly collection: Collection;
  match(term: string): Matches;
}
