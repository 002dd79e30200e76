import { structuredPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, placeHunks } from "../../../src/lab/dataset/edits.ts";

const text = (lines) => lines.map((line) => `${line}\n`).join("");
const hunksOf = (before, after, context = 3) =>
  structuredPatch("f", "f", text(before), text(after), "", "", { context }).hunks;

test("placed hunks turn the old lines into the new ones", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", "}", ""), { maxLength: 40 });
  fc.assert(
    fc.property(lines, lines, fc.nat(3), (before, after, context) => {
      const { edits, unplaced } = placeHunks(before, hunksOf(before, after, context));
      expect(unplaced).toBe(0);
      expect(applyEdits(before, edits).lines).toEqual(after);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("content wins over wrong line numbers", () => {
  fc.assert(
    fc.property(fc.nat(29), fc.nat(500), (changed, stated) => {
      const before = Array.from({ length: 30 }, (_, index) => `line ${index}`);
      const hunks = hunksOf(before, before.with(changed, "new")).map((hunk) => ({ ...hunk, oldStart: stated }));
      expect(placeHunks(before, hunks).edits).toEqual([{ at: changed, removed: 1, added: ["new"] }]);
    }),
    { seed: 1 },
  );
});

test("an edit is found although its far context changed, and counted when it fits nowhere", () => {
  const hunks = hunksOf(["a", "b", "c", "d", "e"], ["a", "b", "C", "d", "e"]);
  expect(placeHunks(["x", "y", "b", "c", "d"], hunks)).toEqual({
    edits: [{ at: 3, removed: 1, added: ["C"] }],
    unplaced: 0,
  });
  expect(placeHunks(["x", "y"], hunks)).toEqual({ edits: [], unplaced: 1 });
});
