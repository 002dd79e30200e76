import { COLUMNS, documentCount, type Segment } from "./segment.ts";

/** Where an entry is stored. */
export interface EntryAddress {
  readonly segment: Segment;
  readonly entry: number;
}

/** The documents of a list of entries, numbered in that order, whichever segments hold them. It is plain data. */
export interface Numbering {
  /** Per entry: the place of its segment, and its own place in that. */
  readonly segmentOf: Uint16Array;
  readonly entryOf: Uint32Array;
  /** Per entry, and one more. */
  readonly firstDocument: Uint32Array;
  /** Per segment: the number here of each of its documents, or -1. */
  readonly numbers: readonly Int32Array[];
  /** The next document with the same content, or -1: one stored file can stand at several paths. */
  readonly twins: Int32Array;
  /** The numbers stored with the documents, a whole column after the other. */
  readonly columns: Uint32Array;
}

export function numberingOf(segments: readonly Segment[], places: readonly EntryAddress[]): Numbering {
  const size = places.reduce((sum, { segment, entry }) => sum + documentCount(segment, entry), 0);
  const segmentOf = new Uint16Array(places.length);
  const entryOf = new Uint32Array(places.length);
  const firstDocument = new Uint32Array(places.length + 1);
  const numbers = segments.map((segment) => new Int32Array(segment.columns.length / COLUMNS).fill(-1));
  const twins = new Int32Array(size);
  const columns = new Uint32Array(size * COLUMNS);
  for (let i = 0, document = 0; i < places.length; i++) {
    const { segment, entry } = places[i]!;
    segmentOf[i] = segments.indexOf(segment);
    entryOf[i] = entry;
    const own = numbers[segmentOf[i]!]!;
    for (let stored = segment.firstDocument[entry]!; stored < segment.firstDocument[entry + 1]!; stored++) {
      for (let column = 0; column < COLUMNS; column++) {
        columns[column * size + document] = segment.columns[stored * COLUMNS + column]!;
      }
      twins[document] = own[stored]!;
      own[stored] = document++;
    }
    firstDocument[i + 1] = document;
  }
  return { segmentOf, entryOf, firstDocument, numbers, twins, columns };
}
