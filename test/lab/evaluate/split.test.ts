import fc from "fast-check";
import { expect, test } from "vitest";
import { selectIssues } from "../../../src/lab/evaluate/split.ts";

const PARTS = ["train", "validation", "test"];
const ids = (issues) => issues.map(({ instance_id }) => instance_id).sort();
const issue = (repo, day, i) => ({
  instance_id: `${repo}-${i}`,
  repo,
  created_at: new Date(Date.UTC(2020, 0, day)).toISOString(),
});
const days = fc.array(fc.nat(30), { minLength: 10, maxLength: 40 });
const dataSets = fc
  .tuple(days, days)
  .map(([a, b]) => [...a.map((day, i) => issue("a", day, i)), ...b.map((day, i) => issue("b", day + 100, i))]);
const twenty = Array.from({ length: 20 }, (_, i) => issue("a", i, i));

test("the parts hold each issue once, whatever the order of the file", () => {
  fc.assert(
    fc.property(dataSets, fc.constantFrom("random", "time"), (all, split) => {
      const parts = PARTS.map((part) => selectIssues(all, { split, part }));
      expect(ids(parts.flat())).toEqual(ids(all));
      expect(ids(selectIssues(all.toReversed(), { split }))).toEqual(ids(parts[2]));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("by time, no issue of a later part is older than one of an earlier part in its repository", () => {
  fc.assert(
    fc.property(dataSets, fc.constantFrom("a", "b"), (all, name) => {
      const dates = PARTS.map((part) =>
        selectIssues(all, { split: "time", part })
          .flatMap(({ repo, created_at }) => (repo === name ? created_at : []))
          .sort(),
      );
      expect(dates.every((part) => part.length > 0)).toBe(true);
      expect(dates.flat()).toEqual(dates.flat().sort());
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the parts are 70:10:20, and the seed changes a random split and a sample", () => {
  expect(PARTS.map((part) => selectIssues(twenty, { split: "random", part }).length)).toEqual([14, 2, 4]);
  for (const selection of [{ split: "random" }, { sample: 4 }]) {
    const [first, second] = [1, 2].map((seed) => selectIssues(twenty, { ...selection, seed }));
    expect(first).toHaveLength(4);
    expect(first).not.toEqual(second);
  }
  expect(selectIssues(twenty, { sample: 99 })).toEqual(twenty);
});

test.each([
  [twenty, { part: "train" }, /--part needs --split/],
  [twenty.slice(0, 1), { split: "random" }, /enough issues/],
  [[...twenty, { instance_id: "late", repo: "a", created_at: "soon" }], { split: "time" }, /late has no date/],
  [[...twenty, { instance_id: "bare", repo: "a" }], { split: "time" }, /bare has no date/],
])("a split that cannot be made says why (%#)", (all, selection, message) => {
  expect(() => selectIssues(all, selection)).toThrow(message);
});
