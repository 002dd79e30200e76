import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Numbers from 0 up to 1. */
export type Random = () => number;

export function seeded(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => (generator.next() >>> 0) / 2 ** 32;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** With replacement, so the cost does not grow with the number of items. */
export function draws<T>(items: readonly T[], count: number, random: Random): T[] {
  return Array.from({ length: items.length > 0 ? count : 0 }, () => items[Math.floor(random() * items.length)]!);
}
