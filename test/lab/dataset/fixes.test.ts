import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { closedIssue, fixReport } from "../../../src/lab/dataset/fix-message.ts";
import { fixesOf } from "../../../src/lab/dataset/fixes.ts";
import { editedPlacesOf } from "../../../src/lab/dataset/marks.ts";
import { openRepository } from "../../../src/repository/open.ts";
import { createRepository, freshCache } from "../../support/repositories.ts";

beforeEach(() => void freshCache());

const band = (value) => `def price():\n    return 0\n\ndef band():\n    return ${value}\n`;

async function fixesIn({ root }) {
  const fixes = [];
  for await (const { fix } of fixesOf(await openRepository(root), { name: "shop" })) fixes.push(fix);
  return fixes;
}

test.each([
  ["Fix rounding of half kilos (#12)\n\nSigned-off-by: Test <test@example.com>", "Fix rounding of half kilos"],
  ["fix(rates): 修复重量四舍五入的错误", "fix(rates): 修复重量四舍五入的错误"],
  ["Round half kilos up\n\nCloses #3", "Round half kilos up\n\nCloses #3"],
  ["Add a prefix to fixtures", undefined],
  ["Fix a typo in the rates", undefined],
  ['Revert "Fix rounding of half kilos"', undefined],
  ["docs: fix the table of rates", undefined],
  ["fix: formatting in the rates", undefined],
  ["Small docs fixes", undefined],
  ["Assorted test fixes", undefined],
  ["Documentation and style fixes", undefined],
  ["Fixed a few flaky integration tests", undefined],
  ["fix(docs): the table of rates", undefined],
  ["fix(deps): update the table of rates", undefined],
  ["TST: fix the table of rates", undefined],
  ["Fix a dead link in the docs (#12)", undefined],
  ["Fix the latest rates of documents", "Fix the latest rates of documents"],
  ["Fix rounding, and add tests", "Fix rounding, and add tests"],
  ["Round up with a test fixes #12", "Round up with a test fixes #12"],
  ["fixes #12", undefined],
])("fixReport(%j) is %j", (message, report) => expect(fixReport(message)).toBe(report));

test("a closing keyword is found among any lines", () => {
  const line = fc.string().filter((text) => !text.includes("#"));
  const property = fc.property(line, fc.nat(1e6), line, (before, number, after) => {
    expect(closedIssue(`${before}\nResolves: #${number}\n${after}`)).toBe(number);
    expect(closedIssue(`${before}\nSee #${number}\n${after}`)).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});

test("takes focused fixes of existing source, each against its parent", async () => {
  const sweep = (value) => Object.fromEntries([..."abcdef"].map((name) => [`${name}.py`, band(value)]));
  const repository = createRepository({ "café rates.py": band(1), "tests/test_rates.py": band(1), ...sweep(1) });
  const parent = repository.commit("Add another band", { "café rates.py": band(2) });
  const fix = repository.commit("Fix the last band", { "café rates.py": band(3), "tests/test_rates.py": band(3) });
  repository.commit("Fix every band at once", sweep(2));
  repository.commit("Fix the expected band", { "tests/test_rates.py": band(4) });
  repository.commit("Fix the missing module", { "new.py": band(1) });
  expect(await fixesIn(repository)).toEqual([
    expect.objectContaining({
      base_commit: parent,
      fix_commit: fix,
      problem_statement: "Fix the last band",
      language: "python",
      edit_functions: ["café rates.py:band"],
      edited_files: ["café rates.py"],
      patch: expect.stringMatching(/^diff --git.*\+ {4}return 3/s),
    }),
  ]);
  expect(await fixesIn(repository.clone("--bare", "--filter=blob:none"))).toEqual([]);
  expect(await fixesIn(repository.clone("--depth=4"))).toEqual([]);
});

test("takes fixes of every kind, but none of comments or of the project's tools", async () => {
  const rule = (color) => `.tooltip {\n  color: ${color};\n}\n`;
  const tools = ["tox.ini", "web/package.json", "Makefile", ".github/workflows/ci.yml"];
  const setting = (paths, value) => Object.fromEntries(paths.map((path) => [path, `retries: ${value}\n`]));
  const repository = createRepository({
    "web/theme.css": rule("black"),
    "rates.py": `import os\n\n${band(1)}`,
    ...setting([...tools, "config/mail.yml"], 1),
  });
  const added = "\ndef round_up():\n    return 1\n";
  repository.commit("Fix the tooltip's color", { "web/theme.css": rule("white") });
  repository.commit("Fix the retries of mail", setting(["config/mail.yml"], 2));
  repository.commit("Fix the missing module", { "rates.py": `import os, re\n\n${band(1)}` });
  repository.commit("Fix the missing rounding", { "rates.py": `import os, re\n\n${band(1)}${added}` });
  repository.commit("Fix what band says", { "rates.py": `import os, re\n\n${band("1  # One")}${added}` });
  for (const path of tools) repository.commit(`Fix the retries of ${path}`, setting([path], 2));
  const kinds = [];
  for await (const { labels } of fixesOf(await openRepository(repository.root), { name: "shop" })) {
    kinds.unshift(editedPlacesOf(labels).map(({ kind, name }) => `${kind} ${name}`));
  }
  expect(kinds).toEqual([["rule .tooltip"], ["key retries"], ["code imports"], ["function band"]]);
});

test("labels a renamed file by its old name, and runs no program that the repository names", async () => {
  const repository = createRepository({ "rates.py": band(1), ".gitattributes": "*.py diff=own\n" });
  repository.commit("Fix the last band", { "rates.py": null, "bands.py": band(2) });
  for (const key of ["diff.external", "diff.own.command", "diff.own.textconv"])
    repository.git("config", key, "touch ran;");
  expect((await fixesIn(repository)).map((fix) => fix.edit_functions)).toEqual([["rates.py:band"]]);
  expect(existsSync(join(repository.root, "ran"))).toBe(false);
});
