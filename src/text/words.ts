import { charCodeAt, HASH_PRIME, HASH_SEED } from "./hash.ts";

const GAP = 1;
const LETTER = 2;
/** A letter of a script that puts no spaces between words. */
const IDEOGRAPH = 3;

/** Longer runs are hashes or encoded data. */
const LONGEST_WORD = 64;

/** Each code unit's class, or 0 until it is first seen. */
const classes = new Uint8Array(0x10000);
// The pattern below takes milliseconds to compile, and most texts never need it.
for (let code = 0; code < 128; code++) classes[code] = /\w/.test(String.fromCharCode(code)) ? LETTER : GAP;

function classify(code: number): number {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{N}\p{M}_]/u.test(character)) classes[code] = GAP;
  else classes[code] = code >= 0x2e80 ? IDEOGRAPH : LETTER;
  return classes[code]!;
}

/**
 * Steps through the identifiers and words of a text without allocating. Chinese, Japanese and Korean text comes as
 * overlapping pairs of characters.
 */
export class WordScanner {
  start = 0;
  end = 0;
  /** Two independent hashes of the current word; together they identify it. */
  hash = 0;
  check = 0;
  readonly text: string;
  private position: number;
  private readonly limit: number;

  constructor(text: string, start = 0, end = text.length) {
    this.text = text;
    this.position = start;
    this.limit = end;
  }

  get word(): string {
    return this.text.slice(this.start, this.end);
  }

  next(): boolean {
    const { text, limit } = this;
    let position = this.position;
    while (position < limit) {
      let code = charCodeAt.call(text, position);
      const kind = classes[code] || classify(code);
      if (kind === GAP) {
        position++;
        continue;
      }
      const start = position;
      const stop = kind === LETTER ? limit : Math.min(limit, start + 2);
      let hash = HASH_SEED;
      let check = 0;
      do {
        hash = Math.imul(hash ^ code, HASH_PRIME);
        check = (Math.imul(check, 0x2f0b4a87) + code) | 0;
        if (++position === stop) break;
        code = charCodeAt.call(text, position);
      } while ((classes[code] || classify(code)) === kind);
      if (position - start > LONGEST_WORD || (kind === IDEOGRAPH && position - start < 2)) continue;
      this.start = start;
      this.end = position;
      this.hash = hash;
      this.check = check;
      this.position = kind === LETTER ? position : start + 1;
      return true;
    }
    this.position = position;
    return false;
  }
}
