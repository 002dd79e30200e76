import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { isPlace } from "../../src/code/outline.ts";
import { outlineOf } from "../../src/code/parse.ts";
import { labelsOf } from "../../src/lab/dataset/labels.ts";
import { open } from "../../src/localize/open.ts";
import { openRepository } from "../../src/repository/open.ts";
import { FOLD, notebookAsScript } from "../../src/text/notebook.ts";
import { createRepository, freshCache } from "../support/repositories.ts";
import { CELLS, cell } from "./embedded-samples.ts";

const saved = (cells, rest = {}) => `${JSON.stringify({ cells, ...rest }, null, 1)}\n`;
const placesOf = async (text) =>
  (await outlineOf(text, "notebook")).units
    .filter(isPlace)
    .map((unit) => `${unit.name} ${unit.startLine}-${unit.endLine}`);

beforeAll(() => void freshCache());

test("each line of code stands where the file has it, and no output does", () => {
  const line = fc.string({ unit: fc.constantFrom(...'ab {}[]",:\\é📦') }).map((text) => `x${text}`);
  const cells = fc.array(fc.array(line, { minLength: 1, maxLength: 4 }), { maxLength: 4 });
  const output = { data: { cells: [{ source: ["printed"] }] }, source: ["printed"] };
  const property = fc.property(cells, (sources) => {
    const file = saved(sources.map((lines) => cell("code", lines.join("\n"), [output])));
    const script = notebookAsScript(file);
    const [raw, lines] = [file.split("\n"), script.split("\n")];
    expect(lines.length).toBe(raw.length);
    expect(lines.filter(Boolean)).toEqual(sources.flatMap((code) => ["# %%", ...code]));
    for (const [i, text] of lines.entries()) {
      if (text.startsWith("x")) expect(JSON.parse(raw[i].replace(/,$/, "")).replace("\n", "")).toBe(text);
    }
    expect(notebookAsScript(script)).toBe(script);
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

test("the lines outside functions are places by cell", async () => {
  expect(await placesOf(saved(CELLS))).toEqual([
    "cell 1 7-8",
    "cell 2 15-17",
    "cell 3 30-30",
    "churn 32-34",
    "cell 4 41-42",
  ]);
});

test.each([
  ["an R kernel", saved([cell("code", "rate <- function() 1")], { metadata: { kernelspec: { language: "R" } } }), 7],
  ["version 3", JSON.stringify({ worksheets: [{ cells: [{ input: ["def rate(): pass"] }] }] }, null, 1), 7],
  ["a cell in one string", saved([{ source: "x = 1\ndef rate():\n  pass", cell_type: "code" }]), 4],
  [
    "the marks of a merge",
    saved([cell("code", "def rate(): pass")]).replace('"outputs"', '<<<<<<< HEAD\n"outputs"'),
    8,
  ],
])("finds a function despite %s", async (_, text, line) => {
  expect(await placesOf(text)).toContain(`rate ${line}-${line}`);
});

test("prose loses its embedded images", () => {
  const text = JSON.stringify({ cells: [cell("markdown", "![plot](data:image/png;base64,iVBOR+w0=) shows")] });
  expect(notebookAsScript(text)).toBe(`# %% [markdown]${FOLD}# ![plot](data:) shows`);
});

const RATES = [
  cell("code", "def rate(kg):\n    return kg * surcharge"),
  cell("code", "def zone(code):\n    return postcode"),
];

test("a notebook on one line gives each function its own words", async () => {
  const repository = createRepository({ "a.ipynb": JSON.stringify({ cells: RATES }) });
  const localizer = await open({ repo: repository.root });
  const { functions } = await localizer.localize({ report: "The surcharge is wrong", pipeline: "bm25" });
  expect(functions.map(({ name, startLine, endLine }) => [name, startLine, endLine])).toEqual([["rate", 1, 1]]);
});

test.each([undefined, "HEAD"])("large outputs neither count nor are searched, at the revision %s", async (rev) => {
  const image = { data: { "image/png": "A".repeat(3_000_000), "text/plain": ["postcode surcharge"] } };
  const repository = createRepository({ "a.ipynb": saved([RATES[1], { ...RATES[0], outputs: [image] }]) });
  if (rev) repository.git("rm", "--quiet", "a.ipynb");
  const localizer = await open({ repo: repository.root });
  const { functions } = await localizer.localize({ report: "A postcode is wrong", pipeline: "bm25", rev });
  expect(functions.map(({ name, startLine }) => [name, startLine])).toEqual([["zone", 7]]);
  expect(await localizer.source({ path: "a.ipynb", rev })).toContain("\ndef rate(kg):\n");
});

test("a patch marks the function that it edits, and none for outputs", async () => {
  const repository = createRepository({ "a.ipynb": saved(RATES) });
  const base_commit = repository.git("rev-parse", "HEAD").trim();
  const fixed = [cell("code", "def rate(kg):\n    return kg"), { ...RATES[1], outputs: [{ text: ["done"] }] }];
  repository.commit("Fix", { "a.ipynb": saved(fixed) });
  const instance = { instance_id: "a", base_commit, patch: repository.git("diff", "HEAD~", "HEAD") };
  const { functions, places } = await labelsOf(instance, await openRepository(repository.root));
  expect(functions).toEqual([{ path: "a.ipynb", name: "rate", startLine: 7 }]);
  expect(places).toMatchObject([{ name: "rate", lines: [8] }]);
});

test.each(["matlab", "cython"])("a kernel of %s, which has no grammar, gives cells", async (language) => {
  expect(await placesOf(saved([cell("code", "x = 1")], { metadata: { kernelspec: { language } } }))).toEqual([
    "cell 1 7-7",
  ]);
});
