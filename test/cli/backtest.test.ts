import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { mockGitHub } from "../support/github.ts";
import { codeBlocks, page, runExample } from "../support/manual.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";
import { HAS_BASH } from "../support/systems.ts";
import { BROWSER, launchBrowser } from "../web/browser.ts";

beforeEach(() => void freshCache());

const code = (name, value) => `def ${name}(parcel):\n    return ${value}\n`;

function history() {
  const project = createRepository({
    "rates/band.py": code("weight_band", 1),
    "[ui]/label.py": code("print_label", 1),
  });
  project.commit("Fix `weight_band` for <script>heavy</script> parcels\n\nFixes #1", {
    "rates/band.py": code("weight_band", 2),
  });
  project.commit("Fix a crash in `print_label`\n\nFixes #2", { "[ui]/label.py": code("print_label", 2) });
  // It names code that only the fix itself brings, and other code that exists.
  project.commit("Fix `round_up`, seen from `print_label`\n\nFixes #3", { "rates/band.py": code("round_up", 2) });
  return project;
}

const backtest = async (root, args = [], env = {}) =>
  JSON.parse((await runCli(["backtest", "--json", ...args], { cwd: root, env })).stdout);

test("replays each fix from its parent, beside bm25", async () => {
  const { root } = history();
  const result = await backtest(root);
  expect(result.reports).toBe("commit messages");
  expect(result.fixes.map(({ functions, ranks }) => [functions, ranks.function === 1])).toEqual([
    [["rates/band.py:weight_band"], false],
    [["[ui]/label.py:print_label"], true],
    [["rates/band.py:weight_band"], true],
  ]);
  expect(result.metrics["function Acc@1"]).toMatchObject({ system: { value: 2 / 3 }, bm25: { value: 2 / 3 } });
  expect((await backtest(root, ["--last", "1", "--rev", "HEAD~1"])).fixes).toEqual([result.fixes[1]]);
  expect((await backtest(root, ["--repo", "[ui]"])).fixes).toMatchObject([{ ranks: { file: 1 } }]);
});

test("keeps to a subfolder, with globs too", async () => {
  const project = history();
  project.commit("Fix the `print_label` of heavy parcels", { "rates/band.py": code("round_up", 3) });
  const { fixes } = await backtest(project.root, ["--repo", "rates", "--include", "*.py", "--last", "1"]);
  expect(fixes).toMatchObject([{ ranks: { file: 1, function: 1 } }]);
});

test("says that messages are easier, writes an inert page, and saves a data set that eval reads", async () => {
  const { root } = history();
  const out = temporaryFolder();
  const { stdout, stderr } = await runCli(["backtest", "--repo", root, "--html", "a.html", "--save", "a.jsonl"], {
    cwd: out,
  });
  expect(stdout).toMatch(/^Replayed 3 fixes.*too few fixes.*An edited place first +3 +66\.7.*easier than issues/s);
  expect(stderr).toContain("only 3 of the 50");
  const html = readFileSync(join(out, "a.html"), "utf8");
  expect(html).toContain("&lt;script&gt;heavy");
  expect(html).not.toMatch(/<script|src=|href=|NaN|undefined|false/);
  const evaluation = await runCli(["eval", "a.jsonl", "--repos", root, "--no-clone", "--json"], { cwd: out });
  expect(JSON.parse(evaluation.stdout).metrics).toEqual((await backtest(root)).metrics);
});

test.runIf(BROWSER && HAS_BASH)("the page explains a miss on a phone, with a command that replays it", async () => {
  const project = history();
  const labels = [..."abcdef"].map((letter) => code(`print_label_${letter}`, "parcel.label")).join("\n");
  const file = `rates/${"long_name_".repeat(9)}.css`;
  project.commit("Add labels", { "rates/labels.py": labels, [file]: ".tip {\n  color: red;\n}\n" });
  project.commit("Fix how a parcel's label prints\n\nIt is <b>smudged</b>.", { [file]: ".tip {\n  color: blue;\n}\n" });
  const html = join(temporaryFolder(), "a.html");
  const { stdout } = await runCli(["backtest", "--exclude", "it's*", "--html", html], { cwd: project.root });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const tab = await browser.newPage({ viewport: { width: 390, height: 800 } });
  await tab.setContent(readFileSync(html, "utf8"));
  expect(await tab.evaluate("document.documentElement.scrollWidth")).toBe(390);
  for (const sentence of await tab.locator(".verdict p").allTextContents()) expect(stdout).toContain(sentence);
  const [misses, found] = [await tab.locator("article").count(), await tab.locator("td:has(small)").count()];
  expect(misses + found).toBe(4);
  expect(await tab.locator(".bar b").first().textContent()).toBe(`${25 * found}%`);
  const miss = tab.locator("article").first();
  expect(await miss.textContent()).toMatch(/label prints.*<b>smudged.*rule \.tip.*Ranked instead.*print_label/s);

  const replay = await runExample(await miss.locator("dd pre").textContent(), project.root);
  expect(replay.stdout).toMatch(/^Report\n.*label prints.*\nPlaces\n.*\nThe fix edited\nrule \.tip/s);
  expect(await backtest(project.root, ["--replay", "HEAD~1"])).toMatchObject({ error: { code: "not-found" } });
});

test("takes closed issues as reports, but no pull request or missing issue", async () => {
  const { root } = history();
  const { env } = await mockGitHub({
    1: { title: "Heavy parcels cost too much" },
    2: { title: "x", pull_request: {} },
  });
  expect(await backtest(root, ["--issues", "acme/shop"], env)).toMatchObject({
    reports: "issues",
    fixes: [{ title: "Heavy parcels cost too much" }],
  });
  expect((await backtest(root, ["--issues", "acme/shpo"], env)).error.message).toMatch(/has no .*shpo/);
  expect((await backtest(root, ["--issues", "shop"], env)).error.message).toMatch(/OWNER\/NAME/);
});

test("explains a folder without history", async () => {
  for (const [cwd, advice] of [
    [history().clone("--depth=1").root, "--unshallow"],
    [temporaryFolder({ "a.py": "x = 1\n" }), "no git history"],
    [createRepository().root, "no git history"],
  ]) {
    expect(await runCli(["backtest"], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
  }
});

test.runIf(HAS_BASH)("the examples of docs/guide/backtest.md run", async () => {
  const { root } = history();
  const { env } = await mockGitHub({ 1: { title: "Heavy parcels cost too much" } });
  const examples = codeBlocks(page("guide/backtest.md"), "sh");
  expect(examples).toHaveLength(4);
  for (const example of examples) {
    expect(
      (await runExample(example.replace("OWNER/NAME", "acme/shop").replace("COMMIT", "HEAD"), root, { env })).stdout,
    ).toContain("place");
  }
});
