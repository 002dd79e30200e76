import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutGiveaways } from "../../../src/lab/mine/message.ts";

const PATHS = ["src/cart.c", "src/tax.c"];

test.each([
  ["Fix totals\n\n* src/cart.c (total): Count items.\n* tax.c", "Fix totals\n\nCount items."],
  ["src/cart.c: fix totals", "fix totals"],
  ["Fix totals\n\n# Conflicts:\n#\tsrc/cart.c\n\tmodified:   src/tax.c\n src/tax.c | 2 +-", "Fix totals"],
  [
    "Fix totals\n\nThey were off.\n\nFixes #12\nPR-URL: https://example.com/1\nRefs: #3",
    "Fix totals\n\nThey were off.",
  ],
  ["Fix totals\n\n* fix totals\n\n* add tests\n\n* count the items\n\n---------", "Fix totals\n\n* count the items"],
  ["Fix a crash\n\nsrc/cart.c:12: assertion failed", "Fix a crash\n\nsrc/cart.c:12: assertion failed"],
])("%j", (message, report) => {
  expect(withoutGiveaways(message, PATHS)).toBe(report);
});

test("a listed file never stays, whatever stands around it", () => {
  const mark = fc.constantFrom("", "* ", "- ", "\t", "modified: ");
  const property = fc.property(fc.string(), fc.string(), mark, (before, after, listed) => {
    expect(withoutGiveaways(`${before}\n${listed}src/tax.c\n${after}`, PATHS)).not.toContain("src/tax.c");
  });
  fc.assert(property, { seed: 1 });
});
