/** Numbers stored with each document; their meaning is the writer's. */
export const COLUMNS = 4;
/** A posting is a document's number above a count of this many bits. */
export const COUNT_BITS = 8;
export const MAX_COUNT = 2 ** COUNT_BITS - 1;

/**
 * Entries (files or commits), each with a payload and some documents (units or messages), and the postings of those
 * documents. It is plain data, so that it can cross threads. In a draft the postings are in any order.
 */
export interface Draft {
  readonly entries: readonly string[];
  /** Per entry, and one more: its first document, and its first byte in `payloads`. */
  readonly firstDocument: Uint32Array;
  readonly firstByte: Uint32Array;
  readonly columns: Uint32Array;
  /** Parallel: one key and one posting per pair of key and document. */
  readonly keys: Uint32Array;
  readonly postings: Uint32Array;
  readonly payloads: Uint8Array;
  /** It serves this process only, and is never saved. */
  readonly isTentative?: boolean;
}

/** A draft whose postings are sorted by key. It never changes. */
export interface Segment extends Draft {
  readonly sorted: true;
}

/** Some of a draft's entries; all of them without `entries`. */
export interface DraftSlice {
  readonly draft: Draft;
  readonly entries?: readonly number[];
}

/** The first position in a sorted array whose value is `key` or greater. */
export function lowerBound(keys: Uint32Array, key: number): number {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Roughly its bytes. */
export function sizeOf({ keys, postings, columns, payloads }: Draft): number {
  return keys.byteLength + postings.byteLength + columns.byteLength + payloads.byteLength;
}

export function documentCount(draft: Draft, entry: number): number {
  return draft.firstDocument[entry + 1]! - draft.firstDocument[entry]!;
}

export function payloadOf(draft: Draft, entry: number): Uint8Array {
  return draft.payloads.subarray(draft.firstByte[entry], draft.firstByte[entry + 1]);
}

/** One segment that holds the selected entries, in order. */
export function combine(selections: readonly DraftSlice[]): Segment {
  const entries: string[] = [];
  const firstDocument = [0];
  const firstByte = [0];
  const columns: number[] = [];
  const payloads: Uint8Array[] = [];
  const capacity = selections.reduce((sum, { draft }) => sum + draft.keys.length, 0);
  const keys = new Uint32Array(capacity);
  const postings = new Uint32Array(capacity);
  let size = 0;

  for (const { draft, entries: chosen = draft.entries.keys() } of selections) {
    const renumbered = new Int32Array(draft.columns.length / COLUMNS).fill(-1);
    for (const entry of chosen) {
      for (let document = draft.firstDocument[entry]!; document < draft.firstDocument[entry + 1]!; document++) {
        renumbered[document] = columns.length / COLUMNS;
        for (let column = 0; column < COLUMNS; column++) columns.push(draft.columns[document * COLUMNS + column]!);
      }
      const payload = payloadOf(draft, entry);
      entries.push(draft.entries[entry]!);
      payloads.push(payload);
      firstDocument.push(columns.length / COLUMNS);
      firstByte.push(firstByte.at(-1)! + payload.length);
    }
    size = copyPostings(draft, renumbered, keys, postings, size);
  }
  return {
    sorted: true,
    entries,
    firstDocument: Uint32Array.from(firstDocument),
    firstByte: Uint32Array.from(firstByte),
    columns: Uint32Array.from(columns),
    payloads: Buffer.concat(payloads),
    ...sortByKey({ keys: keys.subarray(0, size), postings: postings.subarray(0, size) }),
  };
}

function copyPostings(from: Draft, renumbered: Int32Array, keys: Uint32Array, postings: Uint32Array, start: number) {
  let size = start;
  for (let i = 0; i < from.keys.length; i++) {
    const posting = from.postings[i]!;
    const document = renumbered[posting >>> COUNT_BITS]!;
    if (document < 0) continue;
    keys[size] = from.keys[i]!;
    postings[size++] = (document << COUNT_BITS) | (posting & MAX_COUNT);
  }
  return size;
}

const RADIX_BITS = 11;
const RADIX_MASK = 2 ** RADIX_BITS - 1;

export type Pairs = Pick<Draft, "keys" | "postings">;

/** A radix sort: it is stable, which keeps a document's repeated keys together, and beats `TypedArray.sort`. */
export function sortByKey({ keys, postings }: Pairs): Pairs {
  let from: Pairs = { keys, postings };
  let to: Pairs = { keys: new Uint32Array(keys.length), postings: new Uint32Array(keys.length) };
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    distribute(from, to, shift);
    [from, to] = [to, from];
  }
  return from;
}

function distribute({ keys, postings }: Pairs, to: Pairs, shift: number): void {
  const next = new Uint32Array(RADIX_MASK + 2);
  for (let i = 0; i < keys.length; i++) next[((keys[i]! >>> shift) & RADIX_MASK) + 1]!++;
  for (let digit = 0; digit <= RADIX_MASK; digit++) next[digit + 1]! += next[digit]!;
  for (let i = 0; i < keys.length; i++) {
    const place = next[(keys[i]! >>> shift) & RADIX_MASK]!++;
    to.keys[place] = keys[i]!;
    to.postings[place] = postings[i]!;
  }
}
