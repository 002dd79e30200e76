import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readReport } from "../../src/report/read.ts";
import { SAMPLES } from "./trace-samples.ts";

const folder = new URL("../../examples/reports/", import.meta.url);
const examples = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]);
const realLines = [...examples.map(([, text]) => text), ...SAMPLES.map(({ text }) => text)].join("\n").split("\n");
const marks = ["```", "{code}", "<!--", "-->", "\r", "> ", "\x1b[", "\\n", "@@", "`", '"', "word ".repeat(300)];

const fragment = fc.oneof(
  fc.constantFrom(...realLines).map((line) => `${line}\n`),
  fc.tuple(fc.constantFrom(...realLines), fc.nat(80)).map(([line, length]) => line.slice(0, length)),
  fc.constantFrom(...marks),
  fc.string({ unit: "grapheme" }),
);

it("keeps every span inside the text, and the parts in order, whatever the report", () => {
  fc.assert(
    fc.property(fc.array(fragment, { maxLength: 30, size: "max" }), (fragments) => {
      const raw = `${fragments.join("")}\nend`;
      const report = readReport(raw);
      const { text, parts, mentions, messages, hunks } = report;
      const frames = report.traces.flatMap((trace) => trace.frames);
      const isWithin = ({ start, end }, length) => start >= 0 && start < end && end <= length;
      const spans = [...parts, ...mentions, ...messages, ...hunks, ...frames];
      expect(spans.filter((span) => !isWithin(span, text.length))).toEqual([]);
      expect(spans.filter((span) => !isWithin(report.rawSpan(span), raw.length))).toEqual([]);
      expect(parts.filter(({ start }, index) => start < (parts[index - 1]?.end ?? 0))).toEqual([]);
      const between = parts.map(({ start }, index) => text.slice(parts[index - 1]?.end ?? 0, start));
      expect(between.join("").trim()).toBe("");
      const closed = [...frames, ...parts.filter(({ kind }) => kind === "noise")];
      const isClosed = ({ start }) => closed.some((span) => span.start <= start && start < span.end);
      expect(mentions.filter((mention) => mention.kind !== "link" && isClosed(mention))).toEqual([]);
    }),
    { seed: 2, numRuns: 500 },
  );
});

// A pattern that backtracks, or any step that is quadratic, would take hours over such a run.
it("reads a long run of any piece of a real line", () => {
  const property = fc.property(fc.constantFrom(...realLines), fc.nat(80), fc.nat(12), (line, from, length) => {
    const start = from % (line.length + 1);
    const piece = line.slice(start, start + length) || "\n";
    const raw = `Title\n${line.slice(0, start)}${piece.repeat(1_000_000 / piece.length)}`;
    expect(readReport(raw).text).toMatch(/^Title/);
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
});

it.each(examples)("reads %s alike however it was saved", (_, raw) => {
  const read = (text) => ({ ...readReport(text), rawSpan: undefined });
  const plain = raw.replace(/\r\n?/g, "\n");
  expect(read(`\ufeff${plain.replaceAll("\n", "\r\n")}`)).toEqual(read(plain));
  expect(read(plain.replaceAll("'", "’").replaceAll('"', "”"))).toEqual(read(plain));
  expect(read(plain.replace(/^(?=[\s\S])/gm, "> "))).toEqual(read(plain));
});
