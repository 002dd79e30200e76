import fc from "fast-check";
import { expect, test } from "vitest";
import { placeDigest, reportDigest } from "../../src/pipelines/transformer/digest.ts";
import { readReport } from "../../src/report/read.ts";

const steps = (from, count) => Array.from({ length: count }, (_, i) => `    state = advance(state, ${from + i})`);

test("a short place keeps the end of its path, its name and its lines", () => {
  const document = [
    "src/main/shop/billing/rate_table.py/RateTable/find_band",
    "class RateTable:    def find_band(self, weight):",
    "        # Bands are in grams.",
    "        return self.bands[weight]",
  ].join("\n");
  expect(placeDigest(document).split("\n")).toEqual([
    "main shop billing rate_table.py RateTable find_band",
    "def find_band(self, weight):",
    "Bands are in grams.",
    "return self.bands[weight]",
  ]);
});

test("a long place keeps its opening, and the lines that a report is about", () => {
  const document = ["a.py/run", "def run(state):", ...steps(0, 80), "    refund(state)", ...steps(80, 80)].join("\n");
  expect(placeDigest(document)).not.toContain("refund");
  expect(placeDigest(document, readReport("Refunds are paid twice"))).toMatch(/def run\(state\):.*refund\(state\)/s);
});

test("a report's digest starts with the title, and long prose leaves room for code", () => {
  const prose = Array.from({ length: 200 }, (_, i) => `It went wrong on day ${i}.`).join("\n");
  const report = readReport(`Wrong parcel weight\n\n${prose}\n\n\`\`\`py\ninvoice.total()\n\`\`\`\n`);
  expect(reportDigest(report)).toMatch(/^Wrong parcel weight\nIt went wrong on day 0\..*invoice\.total\(\)/s);
});

test("digests stay short and well formed whatever they are made of", () => {
  const line = fc.oneof(fc.lorem({ maxCount: 40 }), fc.string({ unit: "grapheme", maxLength: 200 }));
  const text = fc.array(line, { maxLength: 40 }).map((lines) => lines.join("\n"));
  const property = fc.property(text, text, (prose, code) => {
    const report = readReport(`Totals are wrong\n${prose}`);
    const digests = [reportDigest(report), placeDigest(`lib/a.js/total\n${code}`, report)];
    expect(digests[0].length).toBeLessThan(1510);
    expect(digests[1].length).toBeLessThan(550);
    expect(digests.every((digest) => digest.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
