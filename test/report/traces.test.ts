import { describe, expect, it } from "vitest";
import { readReport } from "../../src/report/read.ts";
import { FORMATS } from "../../src/report/traces/read.ts";
import { SAMPLES, show } from "./trace-samples.ts";

const prefixed = (prefix) => (text) => text.replace(/^/gm, prefix);

const CARRIERS = {
  "as it is": (text) => text,
  "below a title": (text) => `It fails\n\n${text}\n\nAny idea?`,
  "in a fence": (text) => `It fails\n\`\`\`python\n${text}\n\`\`\``,
  "in Jira": (text) => `It fails\nSee {noformat}${text}{noformat} above`,
  "with a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "with bare CR": (text) => text.replaceAll("\n", "\r"),
  "double spaced": (text) => text.replaceAll("\n", "\n\n"),
  "in colour": (text) => text.replace(/\w+/g, "\x1b[1;31m$&\x1b[0m"),
  "from a word processor": (text) => text.replace(/"([^"]*)"/g, "“$1”").replaceAll(" ", "\u00a0"),
  "quoted twice": (text) => prefixed("> > ")(`It fails\n${text}`),
  "from GitHub Actions": prefixed("2026-04-14T08:30:10.4410237Z "),
  "from Jenkins": prefixed("[2026-04-14T08:30:10.441Z] "),
  "from docker compose": prefixed("web-1  | "),
  "from logcat": prefixed("04-14 17:52:09.311  8841  8841 E AndroidRuntime: "),
};

it("has a sample of every format", () => {
  expect(new Set(SAMPLES.map(({ format }) => format))).toEqual(new Set(FORMATS.map(({ name }) => name)));
});

describe.each(SAMPLES)("$format: $about", ({ format, text, traces, source, message }) => {
  it.each(Object.entries(CARRIERS))("is read %s", (_, carry) => {
    const report = readReport(carry(text));
    expect(show(report)).toEqual(traces);
    expect(report.traces[0].format).toBe(format);
    if (source) expect(report.traces[0].frames[0].source).toBe(source);
    if (message) expect(report.messages.map(({ start, end }) => report.text.slice(start, end))).toContain(message);
  });
});

describe("traces", () => {
  it.each(SAMPLES.filter(({ about }) => /^(a chain|causes|V8|a panic|names shifted)/.test(about)))(
    "are unfolded from a JSON log: $format",
    ({ text, traces }) => {
      expect(show(readReport(JSON.stringify({ level: "error", stack: text, pid: 1 })))).toEqual(traces);
    },
  );

  it("survive the wrapping of mail", () => {
    const report = readReport('Help\n\n  File "/a/b.py", line 3, in\nload\n\nand\n\n\tat\na.B.c(B.java:1)');
    expect(show(report)).toEqual(["cause: /a/b.py:3 load", "cause: a/B.java:1 a.B.c"]);
  });

  it("give recursion and repeats once", () => {
    const trace = `java.lang.StackOverflowError\n${"\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\n".repeat(300)}`;
    expect(show(readReport(trace.repeat(3)))).toEqual(["cause: a/B.java:1 a.B.c < a/B.java:2 a.B.d"]);
  });

  it("are not seen in prose", () => {
    const prose = "Late\n\nWe met at noon (12:30).\n#1 is done (mostly)\n1: first\nexample.com:8080: refused";
    expect(readReport(prose).traces).toEqual([]);
  });
});
