import { oncePer } from "../text/memo.ts";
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
  constructor(size: number, memberOf: Int32Array, lengthOf: (document: number) => number) {
    this.size = size;
    this.memberOf = memberOf;
    this.lengths = new Float32Array(size);
    this.tally = new Uint32Array(size);
    let count = 0;
    let total = 0;
    for (let document = 0; document < memberOf.length; document++) {
      const member = memberOf[document]!;
      if (member < 0) continue;
      if (this.tally[member]!++ === 0) count++;
      const length = lengthOf(document);
      this.lengths[member]! += length;
      total += length;
    }
    this.tally.fill(0);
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

function overUnits(corpus: Corpus, size: number, memberOf: (unit: number) => number): Collection {
  const owners = new Int32Array(corpus.unitCount);
  for (let unit = 0; unit < owners.length; unit++) owners[unit] = memberOf(unit);
  return new Collection(size, owners, (unit) => corpus.lengthOf(unit));
}

export const unitCollection = oncePer((corpus: Corpus) =>
  overUnits(corpus, corpus.unitCount, (unit) => (corpus.searched[unit] ? unit : -1)),
);

/** A class with all its members, under the number of its first unit. */
export const classCollection = oncePer((corpus: Corpus) =>
  overUnits(corpus, corpus.unitCount, (unit) => (corpus.searched[unit] ? corpus.groupOf[unit]! : -1)),
);

/** Every file, tests too. */
export const fileCollection = oncePer((corpus: Corpus) =>
  overUnits(corpus, corpus.files.length, (unit) => corpus.fileOf[unit]!),
);

/** The numbers of the `limit` highest positive scores that pass `accept`, best first, the lower number on a tie. */
export function best(scores: Float32Array, limit: number, accept?: (id: number) => boolean): number[] {
  const byScore = (a: number, b: number) => scores[b]! - scores[a]! || a - b;
  let kept: number[] = [];
  let floor = 0;
  for (let id = 0; id < scores.length && limit > 0; id++) {
    if (scores[id]! <= floor || (accept && !accept(id))) continue;
    if (kept.push(id) < 2 * limit) continue;
    kept = kept.sort(byScore).slice(0, limit);
    floor = scores[kept[limit - 1]!]!;
  }
  return kept.sort(byScore).slice(0, limit);
}
