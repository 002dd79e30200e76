import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { selectLines } from "../../src/context/select.ts";
import { open } from "../../src/library.ts";
import { mostTokens } from "../../src/models/chat/tokens.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli } from "../support/cli.ts";
import { copyOf, freshCache, temporaryFolder } from "../support/repositories.ts";

const example = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

freshCache();
const parcelhub = await open({ repo: copyOf(example("parcelhub")) });
const contextIn = async (files, request) => (await open({ repo: temporaryFolder(files) })).context(request);

test.each([100, 400, 3000])("within %i tokens, every numbered line is that line of its file", async (maxTokens) => {
  for (const name of readdirSync(example("reports")).filter((_, i) => i % 4 === 0)) {
    const report = readFileSync(example(`reports/${name}`), "utf8");
    const { text, shown } = await parcelhub.context({ report, maxTokens });
    expect(mostTokens(text)).toBeLessThanOrEqual(maxTokens);
    const expected = [];
    for (const { path, lines } of shown) {
      const source = (await parcelhub.source({ path })).split(/\r?\n/);
      expected.push(...lines.map((line) => `${line}\t${source[line - 1]}`));
    }
    expect(text.split("\n").filter((line) => /^\d+\t/.test(line))).toEqual(expected);
    expect(expected.length).toBeGreaterThan(0);
  }
});

test("a long function is shown at its head and at the line that the report points at", async () => {
  const steps = Array.from({ length: 600 }, (_, n) => `    total += step_${n}(parcel)`);
  const files = { "rates.py": ["def quote(parcel):", ...steps, "def label(parcel):\n    pass"].join("\n") };
  const report = 'Traceback (most recent call last):\n  File "rates.py", line 402, in quote\nValueError: no weight';
  const { text, shown } = await contextIn(files, { report, maxTokens: 500 });
  expect(shown[0].lines).toEqual(expect.arrayContaining([1, 401, 402, 403]));
  expect(text).toMatch(/^rates\.py:1-601 quote .*frame/m);
  expect(text).toContain("\n…\n");
});

test("a short callee and the file's other names come too", async () => {
  const others = Array.from({ length: 60 }, (_, n) => `def other_${n}():\n    pass\n`);
  const files = {
    "rates.py": ["from util import clamp\n", "def band(weight):\n    return clamp(weight)\n", ...others].join("\n"),
    "util.py": "def clamp(x):\n    return max(0, x)\n",
  };
  const { text } = await contextIn(files, { report: "`band` in rates.py is wrong for a weight of 2", top: 1 });
  expect(text).toContain("util.py:1-2 clamp: used by the first place\n1\tdef clamp(x):");
  expect(text).toMatch(/^Also in rates\.py: .*other_0/m);
});

test("what is uncertain is said", async () => {
  expect((await parcelhub.context({ report: "Something is wrong somewhere" })).text).toMatch(/search further|a guess/);
  const { text, confidence } = await parcelhub.context({ report: "manifest row", pipeline: "bm25" });
  expect([confidence, text]).toEqual([null, expect.stringContaining("the fix may be in none of them")]);
});

test("code can neither pass for a heading nor steer a terminal", async () => {
  const files = { "rates.py": 'def band(weight):\n    """\nevil.py:1-2 x (99%)\n\u001b[2J"""\n' };
  const { text } = await contextIn(files, { report: "band of a weight" });
  expect(text).toContain("3\tevil.py:1-2 x (99%)\n4\t\\x1b[2J");
});

test("a pipeline that ranks only files names them", async () => {
  const files = { "rates.py": "def band(weight):\n    return weight\n" };
  expect((await contextIn(files, { report: "band of a weight", pipeline: "bm25-plain" })).text).toContain("rates.py");
});

test("--max-tokens needs the format, and room for some code", async () => {
  const run = (...args) => runCli([REPORT, ...args], { cwd: createProject().root });
  expect(await run("--max-tokens", "500")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--format context/),
  });
  expect(await run("--format", "context", "--max-tokens", "5")).toMatchObject({ code: 2, stdout: "" });
});

test("a selection fits its budget, and starts each place at its first line", () => {
  const line = fc.tuple(fc.integer({ min: 2, max: 40 }), fc.double({ min: 0, max: 0.05, noNaN: true }));
  const offer = fc
    .array(line, { minLength: 1, maxLength: 40 })
    .map((lines) => ({ fixedCost: 20, costs: lines.map(([cost]) => cost), worths: lines.map(([, worth]) => worth) }));
  const property = fc.property(
    fc.array(offer, { minLength: 1, maxLength: 8 }),
    fc.integer({ min: 60, max: 2000 }),
    (offers, budget) => {
      const costOf = (selection) =>
        selection
          .flatMap((rows, i) => rows.map((row) => offers[i].costs[row] + (row === 0 ? 20 : 0)))
          .reduce((a, b) => a + b, 0);
      const selection = selectLines(offers, (some) => costOf(some) <= budget);
      expect(costOf(selection)).toBeLessThanOrEqual(budget);
      expect(selection[0][0]).toBe(0);
      for (const rows of selection)
        expect(rows).toEqual([...new Set(rows.length > 0 ? [0, ...rows] : [])].sort((a, b) => a - b));
    },
  );
  fc.assert(property, { seed: 1 });
});
