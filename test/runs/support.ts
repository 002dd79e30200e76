import { expect } from "vitest";
import { localize } from "../../src/library.ts";

export const names = (hits) => hits.map(({ name }) => name);
export const evidenceOf = (hit, signal) => hit?.evidence.find((evidence) => evidence.signal === signal);

/** A result, checked for what every result promises. */
export async function rank(request) {
  const result = await localize(request);
  for (const hits of [result.places, result.functions, result.classes, result.files]) {
    for (const [i, { score, confidence, evidence }] of hits.entries()) {
      expect(evidence.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(score, 3);
      expect(score).toBeLessThanOrEqual(hits[i - 1]?.score ?? Infinity);
      expect(confidence).toBeLessThanOrEqual(hits[i - 1]?.confidence ?? 1);
    }
  }
  return result;
}

/** Functions that match the word "parcel" so well that they fill the ranker's list of candidates. */
export const CROWD = Array.from({ length: 700 }, (_, i) => `def heavy_parcel_${i}(parcel):\n    return parcel\n`).join(
  "\n",
);
