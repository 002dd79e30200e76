import fc from "fast-check";
import { expect, it } from "vitest";
import { readReport } from "../../src/report/read.ts";
import { SAVED } from "./saved-samples.ts";
import { show } from "./trace-samples.ts";

it.each(SAVED)("reads $about", ({ text: raw, traces = [], source, message, title, names = [], unsearched }) => {
  for (const report of [raw, `\ufeff${raw.replaceAll("\n", "\r\n")}`].map(readReport)) {
    const textOf = ({ start, end }) => report.text.slice(start, end);
    expect(show(report)).toEqual(traces);
    expect(report.mentions.map(({ text }) => text)).toEqual(expect.arrayContaining(names));
    if (source) expect(report.traces[0].frames[0].source).toBe(source);
    if (message) expect(report.messages.map(textOf)).toContain(message);
    if (title) expect(report.parts.filter(({ kind }) => kind === "title").map(textOf)).toEqual([title]);
    const searched = report.parts.filter(({ kind }) => kind !== "noise").map(textOf);
    if (unsearched) expect(searched.join()).not.toContain(unsearched);
  }
});

it("reads or refuses any of them after a piece is cut out or repeated", () => {
  const damage = fc.tuple(fc.constantFrom(...SAVED), fc.nat(600), fc.nat(30), fc.nat(3));
  const property = fc.property(damage, ([{ text }, position, length, times]) => {
    const from = position % text.length;
    const raw = text.slice(0, from) + text.slice(from, from + length).repeat(times) + text.slice(from + length);
    try {
      const { parts, rawSpan } = readReport(raw);
      return parts.map(rawSpan).every(({ start, end }) => start >= 0 && start <= end && end <= raw.length);
    } catch (error) {
      return error.code === "invalid-report";
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
