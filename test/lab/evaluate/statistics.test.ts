import { expect, test } from "vitest";
import { bootstrap, pairedDifference, wilson } from "../../../src/lab/evaluate/statistics.ts";

const hits = (ones, total) => Array.from({ length: total }, (_, index) => Number(index < ones));

test.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
])("Wilson's interval for %i of %i", (ones, total, low, high) => {
  expect(wilson(hits(ones, total))).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test("the bootstrap agrees with the normal interval on a large sample, in any order", () => {
  const values = hits(200, 400);
  expect(bootstrap(values)).toEqual({ value: 0.5, low: expect.closeTo(0.451, 2), high: expect.closeTo(0.549, 2) });
  expect(bootstrap(values.toReversed())).toEqual(bootstrap(values));
});

test("the paired test agrees with the exact sign test", () => {
  const a = [...hits(9, 12), ...hits(50, 100)];
  const b = [...hits(3, 12).toReversed(), ...hits(50, 100)];
  const exact = (2 * (1 + 12 + 66 + 220)) / 2 ** 12;
  const { value, p } = pairedDifference(a, b);
  expect(value).toBeCloseTo(6 / 112);
  expect(Math.abs(p - exact)).toBeLessThan(0.01);
});

test("equal systems do not differ", () => {
  expect(pairedDifference([1, 0, 0.5], [1, 0, 0.5])).toEqual({ value: 0, low: 0, high: 0, p: 1 });
});
