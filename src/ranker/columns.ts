// A feature's values for the candidates, as the columns that the ranker reads.
import type { Feature } from "../evidence/signal.ts";
import { Sparse } from "../evidence/sparse.ts";
import { highestOf, valuesAt } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import { lowerBound } from "../index/segment.ts";
import type { Column } from "../models/table.ts";

const TYPICAL_SCORE = 3;

/** Some units or files, and the row among them of every other one, or -1. */
export interface Rows {
  readonly ids: readonly number[];
  readonly rowOf: Int32Array;
}

export function rowsOf(ids: readonly number[], size: number): Rows {
  const rowOf = new Int32Array(size).fill(-1);
  for (let row = 0; row < ids.length; row++) rowOf[ids[row]!] = row;
  return { ids, rowOf };
}

export function featureAt({ values }: Feature, { ids, rowOf }: Rows): Float32Array {
  if (values instanceof Float32Array) return valuesAt(values, ids);
  if (!(values instanceof Sparse)) return values(ids);
  const found = new Float32Array(ids.length);
  values.entries.forEach((value, id) => {
    if (rowOf[id]! >= 0) found[rowOf[id]!] = value;
  });
  return found;
}

/** For each file, the highest value among its searched units. */
export function bestOfUnits(corpus: Corpus, values: Float32Array | Sparse, { ids, rowOf }: Rows): Float32Array {
  const { firstUnits, fileOf, searched } = corpus;
  const found = new Float32Array(ids.length);
  if (values instanceof Sparse) {
    values.entries.forEach((value, unit) => {
      const row = rowOf[fileOf[unit]!]!;
      if (row >= 0 && value > found[row]! && searched[unit] === 1) found[row] = value;
    });
  } else {
    for (let row = 0; row < ids.length; row++) {
      found[row] = highestSearched(values, searched, firstUnits[ids[row]!]!, firstUnits[ids[row]! + 1]!);
    }
  }
  return found;
}

function highestSearched(values: Float32Array, searched: Uint8Array, first: number, end: number): number {
  let highest = 0;
  for (let unit = first; unit < end; unit++)
    if (values[unit]! > highest && searched[unit] === 1) highest = values[unit]!;
  return highest;
}

/** 1 for the highest value, falling with the log of the number of distinct higher ones. No value may be negative. */
function writeRanks(values: Float32Array, ranks: Float32Array): void {
  // Such numbers have the order of their bits, which sort twice as fast.
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const sorted = bits.slice().sort();
  let count = 0;
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) sorted[count++] = sorted[i]!;
  const distinct = sorted.subarray(0, count);
  for (let row = 0; row < bits.length; row++) {
    if (bits[row] !== 0) ranks[row] = Math.max(0, 1 - Math.log(count - lowerBound(distinct, bits[row]!)) / 6);
  }
}

/** Shares alone would make the best of some feeble matches look strong. */
function sizesOf(values: Float32Array): Float32Array {
  const sizes = new Float32Array(values.length);
  for (let row = 0; row < values.length; row++) sizes[row] = values[row]! / (values[row]! + TYPICAL_SCORE);
  return sizes;
}

function makeShares(values: Float32Array): void {
  const highest = highestOf(values);
  for (let row = 0; row < values.length && highest > 0; row++) values[row]! /= highest;
}

/** Relative values are taken among source and among tests apart, so that tests never change the order of the source. */
export function columnsOf(name: string, { relative }: Feature, values: Float32Array, sourceCount: number): Column[] {
  const columns = [{ name, values }];
  if (!relative) return columns;
  const source = values.subarray(0, sourceCount);
  const tests = values.subarray(sourceCount);
  if (relative === "rank") {
    const ranks = new Float32Array(values.length);
    writeRanks(source, ranks);
    writeRanks(tests, ranks.subarray(sourceCount));
    columns.push({ name: `${name}.rank`, values: ranks }, { name: `${name}.size`, values: sizesOf(values) });
  }
  makeShares(source);
  makeShares(tests);
  return columns;
}
