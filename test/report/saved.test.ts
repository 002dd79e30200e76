import fc from "fast-check";
import { expect, it } from "vitest";
import { readGivenReport } from "../../src/report/containers/read.ts";
import { SAVED } from "./saved-samples.ts";
import { show } from "./trace-samples.ts";

it.each(SAVED)("reads $about", async ({ text: raw, traces = [], source, message, title, names = [], unsearched }) => {
  for (const report of await Promise.all([raw, `\ufeff${raw.replaceAll("\n", "\r\n")}`].map(readGivenReport))) {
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

it("reads or refuses any of them after a piece is cut out or repeated", async () => {
  const damage = fc.tuple(fc.constantFrom(...SAVED), fc.nat(600), fc.nat(30), fc.nat(3));
  const property = fc.asyncProperty(damage, async ([{ text }, position, length, times]) => {
    const from = position % text.length;
    const raw = text.slice(0, from) + text.slice(from, from + length).repeat(times) + text.slice(from + length);
    try {
      const { parts, rawSpan } = await readGivenReport(raw);
      return parts.map(rawSpan).every(({ start, end }) => start >= 0 && start <= end && end <= raw.length);
    } catch (error) {
      return error.code === "invalid-report";
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

it("points at the words in the document as it was given", async () => {
  const raw = "<html><p>Bread &amp; butter fail in <b>parseRow</b></p></html>";
  const { mentions, rawSpan } = await readGivenReport(raw);
  expect(mentions.map(rawSpan).map(({ start, end }) => raw.slice(start, end))).toEqual(["parseRow"]);
});

it("refuses tags that nest without end, and takes JSON that does as text", async () => {
  await expect(readGivenReport(`<html>${"<b>".repeat(100_000)}`)).rejects.toMatchObject({ code: "too-large" });
  const nested = `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`;
  expect((await readGivenReport(nested)).text).toHaveLength(nested.length);
});
