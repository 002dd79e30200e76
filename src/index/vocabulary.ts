import { hashText } from "../text/hash.ts";
import { compoundTerm, termOfPart, wordParts } from "../text/terms.ts";
import { WordScanner } from "../text/words.ts";

const SLOT = 4;

/** Numbers by a word's two hashes, in an open table: a `Map` would need a string for every word of the repository. */
class WordTable {
  /** Per slot: the hashes, and the number, or 0 if the slot is free. */
  private slots = new Int32Array(SLOT << 10);
  private used = 0;

  /** 0 for a word that it lacks. */
  get(hash: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = ((hash ^ (hash >>> 16)) * SLOT) & mask;
    while (slots[slot + 2] !== 0 && (slots[slot] !== hash || slots[slot + 1] !== check)) slot = (slot + SLOT) & mask;
    return slots[slot + 2]!;
  }

  add(hash: number, check: number, number: number): number {
    if (++this.used * SLOT * 2 > this.slots.length) this.grow();
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = ((hash ^ (hash >>> 16)) * SLOT) & mask;
    while (slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
    slots[slot] = hash;
    slots[slot + 1] = check;
    slots[slot + 2] = number;
    return number;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.used = 1;
    for (let at = 0; at < old.length; at += SLOT) if (old[at + 2] !== 0) this.add(old[at]!, old[at + 1]!, old[at + 2]!);
  }
}

/** Numbers the terms of words, from 1. They are those of `termsOfWord`, but each word and part is stemmed only once. */
export class Vocabulary {
  /** By number. */
  readonly terms: string[] = [""];
  /** The numbers of each word's terms, and after them 0. */
  readonly wordTerms: number[] = [0];
  private readonly starts = new WordTable();
  private readonly numbers = new WordTable();

  /** Where in `wordTerms` those of the scanner's current word begin. */
  lookUp(scanner: WordScanner): number {
    const { hash, check } = scanner;
    return this.starts.get(hash, check) || this.starts.add(hash, check, this.learn(scanner.word));
  }

  private learn(word: string): number {
    const parts = wordParts(word);
    const isCompound = parts[0] !== word;
    const numbers: number[] = [];
    for (let i = 0; isCompound && i < parts.length; i++) {
      const scanner = new WordScanner(parts[i]!);
      const number = scanner.next() && this.wordTerms[this.lookUp(scanner)];
      if (number) numbers.push(number);
    }
    const whole = this.numberOf(isCompound ? compoundTerm(word) : termOfPart(word));
    if (whole && whole !== numbers[0]) numbers.push(whole);
    return this.wordTerms.push(...numbers, 0) - numbers.length - 1;
  }

  /** 0 for the empty term. */
  private numberOf(term: string): number {
    if (!term) return 0;
    const hash = hashText(term);
    const check = hashText(term, term.length);
    return this.numbers.get(hash, check) || this.numbers.add(hash, check, this.terms.push(term) - 1);
  }
}
