import type { Query } from "../evidence/query.ts";
import { addMatches, Collection } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import type { Ranking } from "../ranker/ranking.ts";
import { rankByScores } from "./bm25.ts";
import { standardTokens } from "./iqloc/standard-tokens.ts";
import type { Stage } from "./stage.ts";

const FILES_AT_ONCE = 500;
const SHOWN_WORDS = 4;

interface Bag {
  readonly counts: ReadonlyMap<string, number>;
  readonly length: number;
}

function bagOf(text: string): Bag {
  const tokens = standardTokens(text);
  const counts = new Map<string, number>();
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return { counts, length: tokens.length };
}

const EMPTY = bagOf("");

/** The last snapshot's files by content, as the next one mostly has the same. */
let lastBags = new Map<string, Bag>();

/** The index holds split and stemmed terms only, so the files are read again. */
async function bagsOf(corpus: Corpus): Promise<Bag[]> {
  const ids = corpus.files.map(({ id, encoding = "" }) => id + encoding);
  const bags = new Map<string, Bag>();
  const missing: number[] = [];
  for (const [file, id] of ids.entries()) {
    if (lastBags.has(id)) bags.set(id, lastBags.get(id)!);
    else if (corpus.listOf(file)) missing.push(file);
  }
  for (let start = 0; start < missing.length; start += FILES_AT_ONCE) {
    for (const [i, text] of (await corpus.source(missing.slice(start, start + FILES_AT_ONCE))).entries()) {
      if (text !== undefined) bags.set(ids[missing[start + i]!]!, bagOf(text));
    }
  }
  lastBags = bags;
  return ids.map((id, file) => (corpus.listOf(file) && bags.get(id)) || EMPTY);
}

/** IQLoc's baseline, Elasticsearch as it comes: raw files, whole words, and no path. It ranks files only. */
export const plainBm25Search: Stage = { rank: rankPlainBm25 };

async function rankPlainBm25({ corpus, report }: Query): Promise<Ranking> {
  const bags = await bagsOf(corpus);
  const members = Int32Array.from(bags, (bag, file) => (bag.length > 0 ? file : -1));
  const collection = new Collection(
    bags.length,
    members,
    Uint32Array.from(bags, (bag) => bag.length),
  );
  const asked = bagOf(report.text).counts;
  const postings = new Map(
    Array.from(asked.keys(), (word) => [word, { documents: [] as number[], counts: [] as number[] }]),
  );
  for (const [file, { counts }] of bags.entries()) {
    for (const word of (counts.size < asked.size ? counts : asked).keys()) {
      if (!counts.has(word)) continue;
      postings.get(word)?.documents.push(file);
      postings.get(word)?.counts.push(counts.get(word)!);
    }
  }
  const scores = new Float32Array(bags.length);
  const words = Array.from(postings, ([word, found]) => {
    const matches = collection.match(found);
    const weight = asked.get(word)! * matches.idf;
    addMatches(scores, matches, weight);
    return { word, weight };
  }).sort((a, b) => b.weight - a.weight);

  const reasonFor = (file: number) => {
    const shared = words.filter(({ word }) => bags[file]!.counts.has(word)).slice(0, SHOWN_WORDS);
    return `shares ${shared.map(({ word }) => `"${word}"`).join(", ")} with the report`;
  };
  return rankByScores(corpus, { units: new Float32Array(), files: scores }, ({ file, score }) => [
    { signal: "bm25", weight: score, reason: reasonFor(file) },
  ]);
}
