import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { killWhen, runCli } from "../support/cli.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";
import { ignoresCase } from "../support/systems.ts";

freshCache();
const origin = createRepository({ "rates.py": "def round_weight(kilos):\n    return int(kilos)\n" });
const instance = {
  instance_id: "weight",
  repo: "o/n",
  base_commit: origin.git("rev-parse", "HEAD"),
  problem_statement: "The weight loses half kilos",
  patch: "--- a/rates.py\n+++ b/rates.py\n@@ -9 +9 @@\n-    return int(kilos)\n+    return round(kilos)\n",
};
const cwd = temporaryFolder({
  "data.jsonl": [instance, { ...instance, instance_id: "again" }].map((row) => JSON.stringify(row)).join("\n"),
  "clones/repos.json": JSON.stringify({ "o/n": pathToFileURL(origin.root).href }),
});
const runEval = (line) => runCli(["eval", ...line.split(" ")], { cwd });

test("clones, scores, saves and compares", async () => {
  const fast = await runEval("data.jsonl --repos clones --out fast --trec run --seen data.jsonl --json");
  expect(JSON.parse(fast.stdout)).toMatchObject({
    metrics: { "function Acc@1": { issues: 2, system: { value: 1 }, bm25: { value: 1 } } },
    groups: { training: { seen: { issues: 2 } } },
  });
  expect(existsSync(join(cwd, "run.qrels"))).toBe(true);

  const bm25 = await runEval("data.jsonl --repos clones --out bm25 --pipeline bm25 --limit 1");
  expect(bm25.stdout).toMatch(/^function Acc@1 +1 +100\.0 \[20\.7, 100\.0\]$/m);
  expect((await runEval("--compare fast bm25")).stdout).toContain("Paired issues: 1.");
});

test("goes on after a kill, and scores each issue once", async () => {
  const rows = Array.from({ length: 60 }, (_, i) => JSON.stringify({ ...instance, instance_id: `weight-${i}` }));
  writeFileSync(join(cwd, "many.jsonl"), rows.join("\n"));
  const line = "many.jsonl --repos clones --out killed --json";
  const file = join(cwd, "killed", "predictions.jsonl");
  const saved = () => (existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : []);
  await killWhen(["eval", ...line.split(" ")], { cwd }, () => saved().length > 0);
  const before = saved();
  expect(JSON.parse((await runEval(line)).stdout).metrics["function Acc@1"]).toMatchObject({ issues: 60 });
  expect(saved()).toHaveLength(60);
  expect(saved().slice(0, before.length)).toEqual(before);
});

test.each([
  ["--json --limit 1", /Give one data set/],
  ["--compare clones", /two folders/],
  ["--compare clones clones", /holds no run/],
  ["none.jsonl --no-clone", /Cannot read none\.jsonl/],
  ["data.jsonl --trec data.jsonl", /--trec would overwrite/],
  ["data.jsonl --repos none --no-clone", /none does not exist/],
  ["data.jsonl --repos clones --predictions data.jsonl", /line 1: no ranking/],
])("eval %s is bad input", async (line, message) => {
  const { code, stdout, stderr } = await runEval(line);
  expect(code).toBe(2);
  expect(stdout + stderr).toMatch(message);
});

test("a data set is not overwritten under another of its names", async () => {
  const alias = ignoresCase(cwd) ? "DATA.JSONL" : "link.jsonl";
  if (!ignoresCase(cwd)) symlinkSync("data.jsonl", join(cwd, alias));
  const refusal = { code: 2, stderr: expect.stringContaining("would overwrite") };
  expect(await runEval(`data.jsonl --sample 1 --save-issues ${alias}`)).toMatchObject(refusal);
});

test("a sample can be saved as a data set, which then runs", async () => {
  expect((await runEval("data.jsonl --sample 1 --save-issues one.jsonl")).code).toBe(0);
  expect((await runEval("one.jsonl --repos clones")).stdout).toContain("Issues scored: 1.");
});
