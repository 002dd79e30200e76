import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A mean with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface Difference extends Estimate {
  /** Two-sided: the chance of a difference this large between systems that are equally good. */
  readonly p: number;
}

const Z_95 = 1.959964;
const SEED = 1;
const RESAMPLES = 2000;
const SHUFFLES = 10_000;
const BINS = 10;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))]!;
}

/** Wilson's interval for the share of ones. It stays wide where a small group is all hits or all misses. */
export function wilson(values: readonly number[]): Estimate {
  const value = mean(values);
  const spread = Z_95 ** 2 / values.length;
  const centre = (value + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * value * (1 - value) + spread ** 2 / 4) / (1 + spread);
  return { value, low: Math.max(0, centre - half), high: Math.min(1, centre + half) };
}

/** The percentile bootstrap of the mean; the order of `values` does not matter. */
export function bootstrap(values: readonly number[]): Estimate {
  const sorted = values.toSorted((a, b) => a - b);
  const random = xoroshiro128plus(SEED);
  const means = Array.from(
    { length: RESAMPLES },
    () => sorted.reduce((sum) => sum + sorted[uniformInt(random, 0, sorted.length - 1)]!, 0) / sorted.length,
  );
  return { value: mean(sorted), low: quantile(means, 0.025), high: quantile(means, 0.975) };
}

/** The mean of `a - b` over paired issues, with a randomization test that swaps the systems issue by issue. */
export function pairedDifference(a: readonly number[], b: readonly number[]): Difference {
  const differences = a.map((value, index) => value - b[index]!).sort((x, y) => x - y);
  const unequal = differences.filter((difference) => difference !== 0);
  // Sums that are equal on paper can differ in their last bit.
  const observed = Math.abs(unequal.reduce((sum, difference) => sum + difference, 0)) - 1e-9;
  const random = xoroshiro128plus(SEED);
  let asLarge = 0;
  for (let round = 0; round < SHUFFLES; round++) {
    const total = unequal.reduce((sum, difference) => sum + (random.next() < 0 ? difference : -difference), 0);
    if (Math.abs(total) >= observed) asLarge++;
  }
  return { ...bootstrap(differences), p: (asLarge + 1) / (SHUFFLES + 1) };
}

/** A confidence that was shown, and whether the hit was right. */
export type Claim = readonly [chance: number, edited: number];

/** The expected calibration error: the gap between confidence and accuracy, averaged over ten bins by their size. */
export function calibrationError(claims: readonly Claim[]): number {
  const gaps = new Float64Array(BINS + 1);
  for (const [chance, edited] of claims) gaps[Math.floor(chance * BINS)]! += chance - edited;
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / claims.length;
}
