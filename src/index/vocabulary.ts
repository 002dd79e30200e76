import { splitWord } from "../text/terms.ts";
import type { WordScanner } from "../text/words.ts";

const SLOT = 4;

/**
 * Numbers the terms of words. Each distinct word is split and stemmed once, and found again by its hashes in an open
 * table: a `Map` would need a string for every word of the repository.
 */
export class Vocabulary {
  /** By number. */
  readonly terms: string[] = [];
  /** The numbers of each word's terms, and after them -1. No word's begin at 0. */
  readonly wordTerms: number[] = [-1];
  /** Per slot: the word's two hashes, and where its terms begin, or 0 if the slot is free. */
  private slots = new Int32Array(SLOT << 10);
  private used = 0;
  private readonly numbers = new Map<string, number>();

  /** Where in `wordTerms` those of the scanner's current word begin. */
  lookUp(scanner: WordScanner): number {
    return this.slots[this.find(scanner.hash, scanner.check) + 2] || this.learn(scanner);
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
    const start = this.wordTerms.length;
    this.slots[slot] = scanner.hash;
    this.slots[slot + 1] = scanner.check;
    this.slots[slot + 2] = start;
    for (const term of splitWord(scanner.word)) this.wordTerms.push(this.numberOf(term));
    this.wordTerms.push(-1);
    return start;
  }

  private numberOf(term: string): number {
    let number = this.numbers.get(term);
    if (number === undefined) {
      number = this.terms.push(term) - 1;
      this.numbers.set(term, number);
    }
    return number;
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
