import { COLUMNS, COUNT_BITS, documentCount, firstPosting, MAX_COUNT, payloadOf, type Segment } from "./segment.ts";

/** Where the entries of a list are stored: for each, the place of its segment, and its own place in that. */
export interface Placement {
  readonly segmentOf: readonly number[];
  readonly entryOf: readonly number[];
}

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

/** A list of live entries, with their documents numbered in that order, whichever segments hold them. */
export class View {
  /** Per entry, and one more. */
  readonly firstDocument: Uint32Array;
  readonly size: number;
  private readonly segments: readonly Segment[];
  private readonly placement: Placement;
  /** Per segment: the number here of each of its documents, or -1. */
  private readonly numbers: readonly Int32Array[];
  /** The next document with the same content, or -1: one stored file can stand at several paths. */
  private readonly twins: Int32Array;

  constructor(segments: readonly Segment[], placement: Placement) {
    this.segments = segments;
    this.placement = placement;
    this.firstDocument = firstDocuments(segments, placement);
    this.size = this.firstDocument.at(-1)!;
    this.numbers = segments.map(({ columns }) => new Int32Array(columns.length / COLUMNS).fill(-1));
    this.twins = new Int32Array(this.size);
    this.numberDocuments();
  }

  /** One of the numbers stored with each document. */
  column(column: number): Uint32Array {
    const values = new Uint32Array(this.size);
    this.segments.forEach(({ columns }, i) => void copyColumn(columns, column, this.numbers[i]!, this.twins, values));
    return values;
  }

  payload<T>(entry: number): T {
    const { segmentOf, entryOf } = this.placement;
    return JSON.parse(utf8.decode(payloadOf(this.segments[segmentOf[entry]!]!, entryOf[entry]!))) as T;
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
    let size = 0;
    for (let i = 0; i < this.segments.length; i++) {
      size = collect(this.segments[i]!, this.numbers[i]!, this.twins, key, size);
    }
    return size;
  }

  private numberDocuments(): void {
    const { segments, twins } = this;
    const { segmentOf, entryOf } = this.placement;
    for (let i = 0, document = 0; i < entryOf.length; i++) {
      const { firstDocument } = segments[segmentOf[i]!]!;
      const numbers = this.numbers[segmentOf[i]!]!;
      for (let stored = firstDocument[entryOf[i]!]!, end = firstDocument[entryOf[i]! + 1]!; stored < end; stored++) {
        twins[document] = numbers[stored]!;
        numbers[stored] = document++;
      }
    }
  }
}

function firstDocuments(segments: readonly Segment[], { segmentOf, entryOf }: Placement): Uint32Array {
  const first = new Uint32Array(entryOf.length + 1);
  for (let i = 0; i < entryOf.length; i++) {
    first[i + 1] = first[i]! + documentCount(segments[segmentOf[i]!]!, entryOf[i]!);
  }
  return first;
}

function copyColumn(from: Uint32Array, column: number, numbers: Int32Array, twins: Int32Array, to: Uint32Array): void {
  for (let stored = 0; stored < numbers.length; stored++) {
    for (let document = numbers[stored]!; document >= 0; document = twins[document]!) {
      to[document] = from[stored * COLUMNS + column]!;
    }
  }
}

function collect({ keys, postings }: Segment, numbers: Int32Array, twins: Int32Array, key: number, start: number) {
  let size = start;
  for (let i = firstPosting(keys, key); i < keys.length && keys[i] === key; i++) {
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
