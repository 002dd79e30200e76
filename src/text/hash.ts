/** Of FNV-1a. Its one step is written out in each loop, since the command line has V8 inline no calls. */
export const HASH_SEED = 0x811c9dc5 | 0;
export const HASH_PRIME = 0x01000193;

/** V8 has many kinds of strings. Looking this up on each of them, for every character, is slow. */
export const { charCodeAt } = String.prototype;

/** A 32-bit hash; `seed` keeps equal texts of different meaning apart. */
export function hashText(text: string, seed = HASH_SEED): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ charCodeAt.call(text, i), HASH_PRIME);
  return hash;
}

/** Joins two hashes, in order. */
export function mix(first: number, second: number): number {
  const hash = Math.imul(first ^ (first >>> 15), 0x85ebca6b) + second;
  return Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
}
