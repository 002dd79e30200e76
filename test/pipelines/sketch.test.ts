import fc from "fast-check";
import { expect, test } from "vitest";
import { functionSketch, reportSketch } from "../../src/pipelines/transformer/sketch.ts";
import { readReport } from "../../src/report/read.ts";

const letters = (i) => `zq${[...String(i)].map((digit) => "bcdfghjklm"[digit]).join("")}`;
const filler = (from, count) => Array.from({ length: count }, (_, i) => letters(from + i)).join(" ");

test("a function's sketch has the end of its path, its name, and each word of its code once", () => {
  const document = [
    "src/shop/billing/rate_table.py/RateTable/findBand",
    "class RateTable:    def findBand(self, parcel_weight):",
    "        return self.bands[round(parcel_weight * 1000)]",
  ].join("\n");
  expect(functionSketch(document)).toBe("shop billing rate table / rate table . find band : parcel weight bands round");
});

test("a long function shows its start, or the window that a report is about", () => {
  const document = `a.py/long\nopening ${filler(0, 200)} refund ${filler(200, 200)}`;
  expect(functionSketch(document)).toContain("opening");
  const sketch = functionSketch(document, readReport("Refunds are paid twice"));
  expect(sketch).toContain("refund");
  expect(sketch).not.toContain("opening");
});

test("a report's sketch starts with the title, and long prose leaves room for code", () => {
  const report = readReport(`Wrong parcelWeight\n${filler(0, 300)}\n\n\`\`\`py\ninvoice.total()\n\`\`\`\n`);
  expect(reportSketch(report)).toMatch(/^wrong parcel weight \. zqb .* \. invoice total$/);
});

test("sketches stay short whatever they are made of", () => {
  const text = fc.array(fc.lorem({ maxCount: 40 }), { maxLength: 40 }).map((lines) => lines.join("\n"));
  const property = fc.property(text, text, (prose, code) => {
    const report = readReport(`Totals are wrong\n${prose}`);
    expect(reportSketch(report).split(" ").length).toBeLessThanOrEqual(116);
    expect(functionSketch(`lib/a.js/total\n${code}`, report).split(" ").length).toBeLessThanOrEqual(48);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
