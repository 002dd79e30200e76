import type { Corpus } from "../src/index/corpus.ts";
import { RepositoryIndex } from "../src/index/repository-index.ts";
import { openRepository } from "../src/repository/open.ts";

/** A checkout's `HEAD`, from the index in `cache`. */
export async function corpusOf(checkout: string, cache: string): Promise<Corpus> {
  process.env.WHEREFIX_CACHE = cache;
  const index = new RepositoryIndex(await openRepository(checkout));
  return (await index.load({ rev: "HEAD", history: false, tests: false, include: [], exclude: [] }, {})).corpus;
}
