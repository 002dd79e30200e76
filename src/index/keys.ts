import { hashText, mix } from "../text/hash.ts";
import { fold } from "../text/terms.ts";

/**
 * What a posting says about a document. The first four hold terms: of all its text, of its name, of its class's name,
 * of its string literals. The next five hold exact names. `path` is a file that a commit changed, and `renamed`
 * the old or new path of one that it renamed.
 */
const FIELDS = [
  "body",
  "name",
  "owner",
  "literal",
  "defines",
  "member",
  "calls",
  "base",
  "constant",
  "path",
  "renamed",
] as const;
export type Field = (typeof FIELDS)[number];

const SEEDS = Object.fromEntries(FIELDS.map((field) => [field, hashText(field)])) as Record<Field, number>;

/** Postings are found by a 32-bit hash. A collision adds a stray match about once in 4,000 look-ups per million keys. */
export function keyOf(field: Field, text: string): number {
  return mix(hashText(text, SEEDS[field]), text.length) >>> 0;
}

/** What the field `member` holds. The owner is folded, since a variable is often spelt like its class. */
export const memberKey = (owner: string, name: string) => `${fold(owner)}.${name}`;

/** The key of three words in a row, from `WordScanner`'s hashes. */
export function phraseKey(first: number, second: number, third: number): number {
  return mix(mix(first, second), third) >>> 0;
}
