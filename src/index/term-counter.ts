import { splitWord } from "../text/terms.ts";
import type { WordScanner } from "../text/words.ts";
import { type Field, keyOf } from "./keys.ts";

const SLOT = 4;

/**
 * Counts the terms of one field. Each distinct word is split and stemmed once, and found again by its hashes in an open
 * table: a `Map` would need a string for every word of the repository.
 */
export class TermCounter {
  /** Per slot: the word's two hashes, and the range of its terms in `wordTerms`; the range starts at 0 if free. */
  private slots = new Int32Array(SLOT << 10);
  private used = 0;
  private readonly wordTerms: number[] = [0];
  private readonly termOfKey = new Map<number, number>();
  private readonly keys: number[] = [];
  private readonly counts: number[] = [];
  private readonly counted: number[] = [];
  private readonly field: Field;

  constructor(field: Field) {
    this.field = field;
  }

  /** Counts the terms of the scanner's current word, and returns how many it has. */
  add(scanner: WordScanner): number {
    let slot = this.find(scanner.hash, scanner.check);
    if (this.slots[slot + 2] === 0) slot = this.learn(scanner);
    const start = this.slots[slot + 2]!;
    const end = this.slots[slot + 3]!;
    for (let i = start; i < end; i++) {
      const term = this.wordTerms[i]!;
      if (this.counts[term]!++ === 0) this.counted.push(term);
    }
    return end - start;
  }

  /** Hands over the counts and starts afresh. */
  drain(sink: { post(key: number, count: number): void }): void {
    for (const term of this.counted) {
      sink.post(this.keys[term]! >>> 0, this.counts[term]!);
      this.counts[term] = 0;
    }
    this.counted.length = 0;
  }

  private find(hash: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = ((hash ^ (hash >>> 16)) * SLOT) & mask;
    while (slots[slot + 2] !== 0 && (slots[slot] !== hash || slots[slot + 1] !== check)) slot = (slot + SLOT) & mask;
    return slot;
  }

  private learn(scanner: WordScanner): number {
    if (++this.used * SLOT * 2 > this.slots.length) this.grow();
    const slot = this.find(scanner.hash, scanner.check);
    this.slots[slot] = scanner.hash;
    this.slots[slot + 1] = scanner.check;
    this.slots[slot + 2] = this.wordTerms.length;
    for (const term of splitWord(scanner.word)) this.wordTerms.push(this.numberOf(keyOf(this.field, term) | 0));
    this.slots[slot + 3] = this.wordTerms.length;
    return slot;
  }

  private numberOf(key: number): number {
    let term = this.termOfKey.get(key);
    if (term === undefined) {
      term = this.keys.push(key) - 1;
      this.counts.push(0);
      this.termOfKey.set(key, term);
    }
    return term;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      const to = this.find(old[from]!, old[from + 1]!);
      for (let i = 0; i < SLOT; i++) this.slots[to + i] = old[from + i]!;
    }
  }
}
