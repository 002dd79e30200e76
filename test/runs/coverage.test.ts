import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { followMoves } from "../../src/coverage/moved-lines.ts";
import { readCoverage } from "../../src/coverage/read.ts";
import { localize, WherefixError } from "../../src/library.ts";
import { confined } from "../../src/mcp/run-inputs.ts";
import { readRequest } from "../../src/server/operations.ts";
import { runCli } from "../support/cli.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { PROJECT } from "./logs.ts";
import { CROWD, evidenceOf, rank } from "./support.ts";

const REPORT = "A heavy parcel costs too little";
const lcov = (path, ran, missed, more = "") =>
  `TN:\nSF:${path}\n${more}${[...ran.map((line) => `DA:${line},1`), ...missed.map((line) => `DA:${line},0`)].join("\n")}\nend_of_record\n`;
const tags = (ran, missed, tag) => [...ran.map((line) => tag(line, 1)), ...missed.map((line) => tag(line, 0))].join("");
const at = (line) => ({ start: { line, column: 0 }, end: { line, column: null } });

/** Loading the module runs the three `def` lines, and the test runs `quote` and `round_up`. */
const PYTHON = [[1, 2, 5, 6, 9], [10]];
const FORMATS = {
  LCOV: ["py", lcov("/builds/x/py/shop/prices.py", ...PYTHON)],
  "LCOV from Windows": [
    "py",
    `\ufeff${lcov("C:\\env\\Lib\\site-packages\\shop\\prices.py", ...PYTHON).replaceAll("\n", "\r\n")}`,
  ],
  "LCOV from V8, which lists every line": [
    "js",
    lcov(
      "src/prices.js",
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 11],
      [10],
      "FN:1,quote\nFN:9,refund\nFNDA:1,quote\nFNDA:0,refund\n",
    ),
  ],
  "LCOV 2.2": ["rust", lcov("/ci/rust/src/prices.rs", [1, 2, 5, 6], [9, 10], "FNL:0,1,3\nFNA:0,1,_RNv5quote\n")],
  Cobertura: [
    "py",
    `<?xml version="1.0" ?><coverage><sources><source>/x</source></sources><class filename="prices.py"><lines>${tags(...PYTHON, (line, hits) => `<line number="${line}" hits="${hits}"/>`)}</lines></class></coverage>`,
  ],
  JaCoCo: [
    "java",
    `<?xml version="1.0"?><!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report name="x"><package name="org/shop"><sourcefile name="Prices.java">${tags([5, 9], [3, 13], (line, ci) => `<line nr="${line}" mi="0" ci="${ci}"/>`)}</sourcefile></package></report>`,
  ],
  "coverage.py": [
    "py",
    JSON.stringify({ meta: {}, files: { "shop/prices.py": { executed_lines: PYTHON[0], missing_lines: PYTHON[1] } } }),
  ],
  Istanbul: [
    "js",
    JSON.stringify(
      {
        "/x/js/src/prices.js": {
          statementMap: [2, 6, 10].map(at),
          s: [1, 1, 0],
          fnMap: { 0: { name: "refund", loc: at(9) } },
          f: { 0: 0 },
        },
      },
      (_, value) => (Array.isArray(value) ? { ...value } : value),
    ),
  ],
  Go: [
    "go",
    `mode: set\n${["3.27,5.2 1 1", "7.29,9.2 1 1", "11.28,13.2 1 0", "7.29,9.2 1 0"].map((block) => `example.com/shop/prices/prices.go:${block}\n`).join("")}`,
  ],
};

const repo = temporaryFolder({ ...PROJECT, "py/shop/crowd.py": CROWD });
beforeAll(() => void freshCache());

const ranIn = ({ functions }) =>
  functions
    .flatMap((hit) =>
      /executed/.test(evidenceOf(hit, "coverage")?.reason)
        ? `${hit.path.split("/")[0]} ${hit.name.replace(/.*\.|_/, "").toLowerCase()}`
        : [],
    )
    .sort();

test.each(Object.entries(FORMATS))(
  "%s: what ran becomes a candidate, and what was only loaded did not run",
  async (_, [folder, coverageText]) => {
    const result = await rank({ repo, report: REPORT, coverageText, top: 1000 });
    expect(ranIn(result)).toEqual([`${folder} quote`, `${folder} roundup`]);
  },
);

test("lines that have moved since are followed", async () => {
  const source = PROJECT["py/shop/prices.py"].replace(
    "def round_up",
    "# Each\n# started\n# half kilogram\n# counts.\ndef round_up",
  );
  const moved = temporaryFolder({ "shop/prices.py": `# A\n# new\n# header.\n\n${source}` });
  const coverageText = lcov("shop/prices.py", ...PYTHON, "FN:2,2,quote\nFN:6,6,round_up\nFN:10,10,refund\n");
  expect(ranIn(await rank({ repo: moved, report: REPORT, coverageText }))).toEqual(["shop quote", "shop roundup"]);
});

test("lines follow an insertion even where the coverage names no function", () => {
  const blocks = [3, 1, 4, 2, 5, 1, 2, 6, 3, 1].map((size) => [...Array(size).fill("code()"), ""]);
  const property = fc.property(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 1, max: 40 }), (where, size) => {
    const codeLines = (lines) => lines.flatMap((text, i) => (text === "code()" ? i + 1 : []));
    const now = blocks.toSpliced(where, 0, Array(size).fill("# new")).flat();
    const measured = {
      path: "a.py",
      lines: new Map(codeLines(blocks.flat()).map((line) => [line, true])),
      functions: [],
    };
    expect([...followMoves(measured, now, []).lines.keys()].slice(-12)).toEqual(codeLines(now).slice(-12));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("passing coverage singles out the function and the line that only the failing run executed", async () => {
  const source =
    "def first(x):\n    return second(x)\n\n\ndef second(x):\n    y = x\n    if y:\n        y = 0\n    z = y\n    return z\n";
  const folder = temporaryFolder({
    "steps.py": source,
    "failing.info": Buffer.from(`\ufeff${lcov("steps.py", [1, 2, 5, 6, 7, 8, 9, 10], [])}`, "utf16le"),
    "passing.info": lcov("steps.py", [1, 2, 5, 6, 7, 9, 10], [8]),
  });
  const flags = ["--coverage", "failing.info", "--coverage-passing", "passing.info", "--json"];
  const [best] = JSON.parse((await runCli(["The result is wrong", ...flags], { cwd: folder })).stdout).places;
  expect([best.name, best.focus[0], evidenceOf(best, "coverage").lines]).toEqual(["second", 8, [8]]);
});

test.each([
  [
    { coverageText: lcov("/other/project/main.py", [1], []) },
    /measures no file of this repository: its first is "\/other/,
  ],
  [{ coverageText: lcov("/env/site-packages/other/prices.py", [1], []) }, /measures no file of this repository/],
  [{ coverageText: "TOKEN=hunter2" }, /^The coverage holds no coverage of lines\. Give LCOV/],
  [{ coverageText: "mode: set\n" }, /is empty/],
  [{ coverageText: '{"meta": {}, "files": ' }, /is not valid JSON/],
  [{ coverageText: "<coverage>".repeat(200) }, /nests more than/],
  [{ coverage: "absent.info" }, /Cannot read absent.info/],
  [{ coveragePassing: ["passing.info"] }, /--coverage-passing needs --coverage/],
])("refuses %.90j", async (options, message) => {
  await expect(localize({ repo, report: REPORT, ...options })).rejects.toThrow(message);
});

test("damaged coverage is read or refused, and never crashes", async () => {
  const texts = Object.values(FORMATS).map(([, text]) => text);
  const property = fc.asyncProperty(
    fc.constantFrom(...texts),
    fc.nat(300),
    fc.nat(20),
    fc.string(),
    async (text, from, length, noise) => {
      const damaged = text.slice(0, from) + noise + text.slice(from + length);
      await readCoverage(damaged, "It").catch((error) => expect(error).toBeInstanceOf(WherefixError));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("over HTTP coverage is content, and over MCP a file inside the project", async () => {
  expect(() => readRequest("localize", { report: REPORT, coverage: "lcov.info" }, {})).toThrow(/coverage/);
  expect(readRequest("localize", { report: REPORT, coverageText: "SF:a" }, { exclude: [] })).toMatchObject({
    coverageText: "SF:a",
  });

  const folder = temporaryFolder({ "project/lcov.info": "", "outside.info": "" });
  const project = join(folder, "project");
  symlinkSync(join(folder, "outside.info"), join(project, "link.info"));
  const confine = (inputs) => confined(inputs, project, async () => [project]);
  expect(await confine({ coverage: "lcov.info" })).toMatchObject({ coverage: join(project, "lcov.info") });
  for (const path of ["../outside.info", join(folder, "outside.info"), "link.info", "absent.info", "."]) {
    await expect(confine({ coverage: "lcov.info", coveragePassing: [path] })).rejects.toThrow(/not a file inside/);
  }
});
