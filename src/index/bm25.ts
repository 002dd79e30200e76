import { oncePer } from "../base/memo.ts";
import type { Corpus } from "./corpus.ts";
import type { Postings } from "./view.ts";

/** The usual constants (Robertson and Zaragoza, 2009). */
const K1 = 1.2;
const B = 0.75;

/** Where one term occurs in a collection, with its saturated frequency there, from 0 to 1. */
export interface Matches {
  readonly members: readonly number[];
  readonly strengths: readonly number[];
  readonly idf: number;
}

export function inverseFrequency(frequency: number, count: number): number {
  return Math.log(1 + (count - frequency + 0.5) / (frequency + 0.5));
}

/** Scratch space, from which each result is cut. */
const members: number[] = [];
const strengths: number[] = [];

/** Documents grouped into the members that BM25 scores: units, classes, files or commits. */
export class Collection {
  /** One more than the highest member's number. */
  readonly size: number;
  /** How many members there are. */
  readonly count: number;
  readonly lengths: Float32Array;
  private readonly memberOf: Int32Array;
  private readonly averageLength: number;
  private readonly tally: Uint32Array;

  /** `memberOf` gives each document's member, or -1 to leave it out. */
  constructor(size: number, memberOf: Int32Array, documentLengths: Uint32Array) {
    this.size = size;
    this.memberOf = memberOf;
    const lengths = new Float32Array(size);
    const tally = new Uint32Array(size);
    let count = 0;
    let total = 0;
    for (let document = 0; document < memberOf.length; document++) {
      const member = memberOf[document]!;
      if (member < 0) continue;
      if (tally[member]!++ === 0) count++;
      lengths[member]! += documentLengths[document]!;
      total += documentLengths[document]!;
    }
    this.lengths = lengths;
    this.tally = tally.fill(0);
    this.count = count;
    this.averageLength = total / count || 1;
  }

  idf(frequency: number): number {
    return inverseFrequency(frequency, this.count);
  }

  /** Names and paths are too short for their length to matter: give them a `lengthWeight` of 0. */
  match({ documents, counts }: Postings, lengthWeight = B): Matches {
    const { memberOf, tally, lengths } = this;
    let size = 0;
    for (let i = 0; i < documents.length; i++) {
      const member = memberOf[documents[i]!]!;
      if (member < 0) continue;
      if (tally[member] === 0) members[size++] = member;
      tally[member]! += counts[i]!;
    }
    const fixed = K1 * (1 - lengthWeight);
    const perTerm = (K1 * lengthWeight) / this.averageLength;
    for (let i = 0; i < size; i++) {
      const member = members[i]!;
      strengths[i] = tally[member]! / (tally[member]! + fixed + perTerm * lengths[member]!);
      tally[member] = 0;
    }
    return { members: members.slice(0, size), strengths: strengths.slice(0, size), idf: this.idf(size) };
  }
}

/** Adds one term's part of the score. `weight` usually includes its idf. */
export function addMatches(scores: Float32Array, { members, strengths }: Matches, weight: number): void {
  if (weight === 0) return;
  for (let i = 0; i < members.length; i++) scores[members[i]!]! += weight * strengths[i]!;
}

/** 0, 1, 2 and so on: every document is its own member. */
export function ownMembers(size: number): Int32Array {
  const members = new Int32Array(size);
  for (let i = 0; i < size; i++) members[i] = i;
  return members;
}

function overRanked({ unitCount, ranked, lengths }: Corpus, memberOf: Int32Array): Collection {
  for (let unit = 0; unit < unitCount; unit++) if (ranked[unit] === 0) memberOf[unit] = -1;
  return new Collection(unitCount, memberOf, lengths);
}

/** The places that are ranked. */
export const unitCollection = oncePer((corpus: Corpus) => overRanked(corpus, ownMembers(corpus.unitCount)));

/** A class with all its members, under the number of its first unit. */
export const classCollection = oncePer((corpus: Corpus) => overRanked(corpus, corpus.groupOf.slice()));

/** Every file, tests too. */
export const fileCollection = oncePer(
  ({ files, fileOf, lengths }: Corpus) => new Collection(files.length, fileOf, lengths),
);

/** The paths of the listed files. */
export const pathCollection = oncePer((corpus: Corpus) => {
  const memberOf = ownMembers(corpus.files.length).map((file) => (corpus.listOf(file) ? file : -1));
  return new Collection(memberOf.length, memberOf, new Uint32Array(memberOf.length).fill(1));
});

/** The numbers of the `limit` highest positive scores that pass `accept`, best first, the lower number on a tie. */
export function best(scores: Float32Array, limit: number, accept?: (id: number) => boolean): number[] {
  const wanted = Math.min(limit, scores.length);
  const bits = new Uint32Array(scores.buffer, scores.byteOffset, scores.length);
  // An id below its score's inverted bits is one number, and numbers are sorted without a call for each comparison.
  const pairs = new BigUint64Array(2 * wanted);
  const halves = new Uint32Array(pairs.buffer);
  let size = 0;
  let floor = 0;
  for (let id = nextAbove(scores, 0, 0); id < scores.length && wanted > 0; id = nextAbove(scores, floor, id + 1)) {
    if (accept && !accept(id)) continue;
    halves[2 * size] = id;
    halves[2 * size + 1] = ~bits[id]!;
    if (++size < pairs.length) continue;
    pairs.sort();
    size = wanted;
    floor = scores[halves[2 * (size - 1)]!]!;
  }
  pairs.subarray(0, size).sort();
  const ids: number[] = [];
  for (let i = 0; i < Math.min(size, wanted); i++) ids.push(halves[2 * i]!);
  return ids;
}

function nextAbove(scores: Float32Array, floor: number, from: number): number {
  let id = from;
  while (id < scores.length && scores[id]! <= floor) id++;
  return id;
}

export function valuesAt(values: Float32Array, ids: readonly number[]): Float32Array {
  const found = new Float32Array(ids.length);
  for (let i = 0; i < ids.length; i++) found[i] = values[ids[i]!]!;
  return found;
}

export function highestOf(values: Float32Array): number {
  let highest = 0;
  for (let i = 0; i < values.length; i++) if (values[i]! > highest) highest = values[i]!;
  return highest;
}
