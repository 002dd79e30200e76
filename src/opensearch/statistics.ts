import { memoized, oncePer } from "../base/memo.ts";
import type { Whole } from "../evidence/query.ts";
import type { Scope, Searcher } from "../evidence/searcher.ts";
import { inverseFrequency } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import { pathIndexOf, pathPostings } from "../index/path-index.ts";
import type { Tally } from "./frequencies.ts";
import type { ListedFile } from "./layout.ts";

/** A file of twice the units has fewer than twice as many with a term, since it has more topics too. */
const SPREAD = 0.7;

const listedPaths = oncePer(pathIndexOf);

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

/**
 * The files that were retrieved for a report are those with its words, which would all look common there. `tallies`
 * has the true number of files with each term, by role; the number of units is estimated from it.
 */
export function wholeOf(corpus: Corpus, files: readonly ListedFile[], tallies: ReadonlyMap<string, Tally>): Whole {
  const isSearched = ({ role }: Pick<ListedFile, "role">) => role !== "test" || corpus.withTests;
  const searched = files.filter(isSearched);
  const units = sum(searched.map((file) => file.units));
  const seen = corpus.files.map(isSearched);
  const seenFiles = seen.filter(Boolean).length;
  const seenUnits = sum(corpus.ranked) || 1;
  const relativeSize =
    Math.max(0, units - seenUnits) / (searched.length - seenFiles || 1) / (seenUnits / seenFiles || 1);

  function widen(own: Record<Scope, Searcher>): Record<Scope, Searcher> {
    /** How many times as often as here a term occurs in all the searched files. */
    const growth = (term: string) => {
      const tally = tallies.get(term);
      if (!tally) return undefined;
      const all = sum(
        ["source", "example", "other", ...(corpus.withTests ? ["test"] : [])].map((role) => tally.get(role) ?? 0),
      );
      const here = own.file.match(term).members.filter((file) => seen[file]).length;
      return 1 + (Math.max(0, all - here) / (here || 1)) * relativeSize ** SPREAD;
    };
    const widened = (scope: Scope, count: number, frequency: (term: string, here: number) => number | undefined) => ({
      ...own[scope],
      match: memoized((term: string) => {
        const matches = own[scope].match(term);
        const everywhere = frequency(term, matches.members.length);
        if (everywhere === undefined) return matches;
        return { ...matches, idf: inverseFrequency(Math.min(count, everywhere), count) };
      }),
    });
    const grown = (scope: Scope, count: number) =>
      widened(scope, count, (term, here) => (tallies.has(term) ? here * growth(term)! : undefined));
    return {
      ...own,
      body: grown("body", units),
      name: grown("name", units),
      owner: grown("owner", units),
      literal: grown("literal", units),
      class: grown("class", (own.class.collection.count * units) / seenUnits),
      fileNames: grown("fileNames", files.length),
      file: widened("file", files.length, (term) => (tallies.has(term) ? sum(tallies.get(term)!.values()) : undefined)),
      path: widened("path", files.length, (term) => pathPostings(listedPaths(files), "body", term).documents.length),
    };
  }

  const sourceShare = (term: string) => {
    const tally = tallies.get(term);
    return tally && ((tally.get("source") ?? 0) + 0.5) / (sum(tally.values()) + 1);
  };
  return { units, sourceShare, widen };
}
