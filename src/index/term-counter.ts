import type { WordScanner } from "../text/words.ts";
import { type Field, keyOf } from "./keys.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Counts the terms of one field. The fields share a vocabulary, since they mostly repeat each other's words. */
export class TermCounter {
  /** By the term's number; its key is 0 until it is needed. */
  private keys: Uint32Array = new Uint32Array(1 << 10);
  private counts: Uint32Array = new Uint32Array(1 << 10);
  private readonly counted: number[] = [];
  private readonly field: Field;
  private readonly vocabulary: Vocabulary;

  constructor(field: Field, vocabulary: Vocabulary) {
    this.field = field;
    this.vocabulary = vocabulary;
  }

  /** Counts the terms of the scanner's current word, and returns how many it has. */
  add(scanner: WordScanner): number {
    const { wordTerms } = this.vocabulary;
    const start = this.vocabulary.lookUp(scanner);
    let at = start;
    for (let term = wordTerms[at]!; term !== 0; term = wordTerms[++at]!) {
      while (term >= this.counts.length) [this.keys, this.counts] = [doubled(this.keys), doubled(this.counts)];
      if (this.counts[term]!++ === 0) this.counted.push(term);
    }
    return at - start;
  }

  /** Hands over the counts and starts afresh. */
  drain(sink: { post(key: number, count: number): void }): void {
    const { keys, counts, counted } = this;
    for (let i = 0; i < counted.length; i++) {
      const term = counted[i]!;
      keys[term] ||= keyOf(this.field, this.vocabulary.terms[term]!);
      sink.post(keys[term]!, counts[term]!);
      counts[term] = 0;
    }
    counted.length = 0;
  }
}

export function doubled(array: Uint32Array): Uint32Array {
  const larger = new Uint32Array(array.length * 2);
  larger.set(array);
  return larger;
}
