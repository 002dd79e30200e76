import type { Numbering } from "./numbering.ts";
import { COUNT_BITS, lowerBound, MAX_COUNT, payloadOf, type Segment } from "./segment.ts";

/** The documents that hold a key, each once and in no set order, and how often they hold it. */
export interface Postings {
  readonly documents: readonly number[];
  readonly counts: readonly number[];
}

export const NO_POSTINGS: Postings = { documents: [], counts: [] };
const documents: number[] = [];
const counts: number[] = [];
const utf8 = new TextDecoder();

/** Sorts documents in place. They mostly come in order already. */
export function ascending(list: number[]): number[] {
  for (let i = 1; i < list.length; i++) if (list[i - 1]! > list[i]!) return list.sort((a, b) => a - b);
  return list;
}

/** A list of live entries, read through the segments that hold them. */
export class View {
  /** Per entry, and one more. */
  readonly firstDocument: Uint32Array;
  readonly size: number;
  private readonly segments: readonly Segment[];
  private readonly numbering: Numbering;

  constructor(segments: readonly Segment[], numbering: Numbering) {
    this.segments = segments;
    this.numbering = numbering;
    this.firstDocument = numbering.firstDocument;
    this.size = numbering.twins.length;
  }

  /** One of the numbers stored with each document. */
  column(column: number): Uint32Array {
    return this.numbering.columns.subarray(column * this.size, (column + 1) * this.size);
  }

  /** Each as JSON. */
  records(entry: number): string[] {
    const { segmentOf, entryOf } = this.numbering;
    return utf8.decode(payloadOf(this.segments[segmentOf[entry]!]!, entryOf[entry]!)).split("\n");
  }

  postings(key: number): Postings {
    const size = this.count(key);
    // Cutting a copy from arrays that stay is much cheaper than growing two new ones.
    return size === 0 ? NO_POSTINGS : { documents: documents.slice(0, size), counts: counts.slice(0, size) };
  }

  /** The first half of `postings`, as a list that the caller owns. */
  documents(key: number): number[] {
    return documents.slice(0, this.count(key));
  }

  /** How many documents hold a key. It leaves their postings in the scratch arrays. */
  count(key: number): number {
    const { numbers, twins } = this.numbering;
    let size = 0;
    for (let i = 0; i < numbers.length; i++) size = collect(this.segments[i]!, numbers[i]!, twins, key, size);
    return size;
  }
}

function collect({ keys, postings }: Segment, numbers: Int32Array, twins: Int32Array, key: number, start: number) {
  let size = start;
  for (let i = lowerBound(keys, key); i < keys.length && keys[i] === key; i++) {
    const stored = postings[i]! >>> COUNT_BITS;
    let count = postings[i]! & MAX_COUNT;
    while (i + 1 < keys.length && keys[i + 1] === key && postings[i + 1]! >>> COUNT_BITS === stored) {
      count += postings[++i]! & MAX_COUNT;
    }
    for (let document = numbers[stored]!; document >= 0; document = twins[document]!) {
      documents[size] = document;
      counts[size++] = count;
    }
  }
  return size;
}
