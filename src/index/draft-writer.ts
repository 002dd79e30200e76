import { WordScanner } from "../text/words.ts";
import { type Field, keyOf, phraseKey } from "./keys.ts";
import { COLUMNS, COUNT_BITS, type Draft, MAX_COUNT } from "./segment.ts";
import { doubled, TermCounter } from "./term-counter.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Builds drafts, a document at a time. One writer serves many drafts, so that it splits each word once. */
export class DraftWriter {
  private readonly vocabulary = new Vocabulary();
  private readonly counters = new Map<Field, TermCounter>();
  private entries: string[] = [];
  private firstDocument = [0];
  private firstByte = [0];
  private payloads: Buffer[] = [];
  private columns: number[] = [];
  private keys: Uint32Array = new Uint32Array(1 << 12);
  private postings: Uint32Array = new Uint32Array(1 << 12);
  private size = 0;
  private document = 0;

  /** Adds the terms of `text` to the current document, and returns their number. */
  addText(field: Field, text: string, withPhrases = false): number {
    let counter = this.counters.get(field);
    if (!counter) {
      counter = new TermCounter(field, this.vocabulary);
      this.counters.set(field, counter);
    }
    let length = 0;
    let first = 0;
    let second = 0;
    for (const scanner = new WordScanner(text); scanner.next(); ) {
      length += counter.add(scanner);
      if (withPhrases && first !== 0) this.post(phraseKey(first, second, scanner.hash), 1);
      first = second;
      second = scanner.hash;
    }
    return length;
  }

  addName(field: Field, name: string): void {
    this.post(keyOf(field, name), 1);
  }

  post(key: number, count: number): void {
    if (this.size === this.keys.length) {
      this.keys = doubled(this.keys);
      this.postings = doubled(this.postings);
    }
    this.keys[this.size] = key;
    this.postings[this.size++] = (this.document << COUNT_BITS) | Math.min(count, MAX_COUNT);
  }

  endDocument(columns: readonly number[]): void {
    for (const counter of this.counters.values()) counter.drain(this);
    for (let column = 0; column < COLUMNS; column++) this.columns.push(columns[column] ?? 0);
    this.document++;
  }

  /** The entry's payload is its records as lines of JSON, so that a reader can parse only those that it needs. */
  endEntry(entry: string, records: readonly unknown[]): void {
    const bytes = Buffer.from(records.map((record) => JSON.stringify(record)).join("\n"));
    this.entries.push(entry);
    this.payloads.push(bytes);
    this.firstByte.push(this.firstByte.at(-1)! + bytes.length);
    this.firstDocument.push(this.document);
  }

  /** Everything written since the last call. */
  take(): Draft {
    const draft = {
      entries: this.entries,
      firstDocument: Uint32Array.from(this.firstDocument),
      firstByte: Uint32Array.from(this.firstByte),
      columns: Uint32Array.from(this.columns),
      keys: this.keys.slice(0, this.size),
      postings: this.postings.slice(0, this.size),
      payloads: Buffer.concat(this.payloads),
    };
    this.entries = [];
    this.firstDocument = [0];
    this.firstByte = [0];
    this.payloads = [];
    this.columns = [];
    this.size = 0;
    this.document = 0;
    return draft;
  }
}
