import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { beforeEach, expect, it } from "vitest";
import { localize } from "../../../src/library.ts";
import { killWhen, runCli } from "../../support/cli.ts";
import { createRepository, freshCache, temporaryFolder } from "../../support/repositories.ts";

const TOPICS = "parcel invoice courier depot label tariff manifest refund scanner webhook customs pickup".split(" ");

/** Each report names `check_<topic>`, but the fix is always in the helper that it calls: a habit to be learned. */
function project(repo, count) {
  const source = (topic, i) =>
    `def check_${topic}(item):\n    return step${i}x(item)\n\ndef step${i}x(value):\n    return value\n`;
  const repository = createRepository(
    Object.fromEntries(TOPICS.map((topic, i) => [`app/${topic}.py`, source(topic, i)])),
  );
  const start = repository.git("rev-parse", "HEAD");
  repository.commit("Go on");
  const base_commit = repository.commit("Go on");
  const rows = Array.from({ length: count }, (_, n) => {
    const i = n % TOPICS.length;
    const labels = { edit_functions: [`app/${TOPICS[i]}.py:step${i}x`], language: "python" };
    return JSON.stringify({
      instance_id: `${repo}-${n}`,
      repo,
      base_commit,
      problem_statement: `\`check_${TOPICS[i]}\` fails`,
      ...labels,
    });
  });
  return { root: repository.root, rows, start };
}

const first = async (repo, ranker) => (await localize({ report: "`check_depot` fails", repo, ranker })).functions[0];

beforeEach(() => void freshCache());

function twoProjects() {
  const [a, b] = [project("shop/a", 24), project("shop/b", 24)];
  const cwd = temporaryFolder({
    "issues.jsonl": [...a.rows, ...b.rows].join("\n"),
    "clones.json": JSON.stringify({ "shop/a": a.root, "shop/b": b.root }),
  });
  const train = (out, flags = [], env = {}) =>
    runCli(["train", "issues.jsonl", "--repos", "clones.json", "--no-clone", "--out", out, ...flags], { cwd, env });
  return { a, b, cwd, train };
}

it("trains a ranker that learns a habit, with a card, the same whatever the cache holds", async () => {
  const { a, cwd, train } = twoProjects();
  expect(await train("one.json")).toMatchObject({ code: 0 });
  expect(await first(a.root, join(cwd, "one.json"))).toMatchObject({
    name: "step3x",
    confidence: expect.closeTo(1, 0),
  });
  expect(readFileSync(join(cwd, "one.md"), "utf8")).toContain("| all | 48 | 100.0 (0.0) |");

  await train("resumed.json");
  // Indexing anew in a cache without room evicts what the first run stored.
  const cache = process.env.WHEREFIX_CACHE;
  const stored = globSync("training/*/*", { cwd: cache, absolute: true });
  expect(stored.length).toBeGreaterThan(48);
  rmSync(join(cache, "repositories"), { recursive: true });
  await runCli(["index", "--repo", a.root], { env: { WHEREFIX_CACHE_MB: "0.001" } });
  expect(stored.filter(existsSync)).toEqual([]);
  await train("again.json", [], { WHEREFIX_CACHE_MB: "0.001" });
  for (const name of ["resumed.json", "again.json"]) {
    expect(readFileSync(join(cwd, name), "utf8")).toBe(readFileSync(join(cwd, "one.json"), "utf8"));
  }
});

it("uses only --limit issues of a repository, and writes their shortlists for an encoder", async () => {
  const { cwd, train } = twoProjects();
  expect(await train("few.json", ["--limit", "12", "--shortlists", "shortlists.jsonl"])).toMatchObject({ code: 0 });
  const lines = readFileSync(join(cwd, "shortlists.jsonl"), "utf8").trim().split("\n");
  expect(lines).toHaveLength(24);
  for (const { report_digest, positives, negatives } of lines.map((line) => JSON.parse(line))) {
    const [named] = report_digest.match(/check_\w+/);
    expect(positives).toEqual([{ digest: expect.stringMatching(/def step\d+x/), score: expect.any(Number) }]);
    expect(negatives.map(({ digest }) => digest)).toContainEqual(expect.stringContaining(`def ${named}`));
  }
});

it("keeps the weights of words, candidates and trust from --ranker, and fits the rest", async () => {
  const { a, cwd, train } = twoProjects();
  const shipped = join(import.meta.dirname, "../../../models/fast.json");
  expect(await train("own.json", ["--ranker", shipped])).toMatchObject({ code: 0 });
  const { words, retrieval, trust } = JSON.parse(readFileSync(shipped, "utf8"));
  expect(JSON.parse(readFileSync(join(cwd, "own.json"), "utf8"))).toMatchObject({ words, retrieval, trust });
  expect(await first(a.root, join(cwd, "own.json"))).toMatchObject({ name: "step3x" });
});

it("goes on after kills, which leave an earlier ranker whole", async () => {
  const { cwd, train } = twoProjects();
  await train("whole.json");
  const whole = readFileSync(join(cwd, "whole.json"), "utf8");
  const cache = freshCache();
  for (const stored of [1, 30, 60]) {
    const args = ["train", "issues.jsonl", "--repos", "clones.json", "--no-clone", "--out", "whole.json"];
    await killWhen(args, { cwd }, () => globSync("training/*/*", { cwd: cache }).length >= stored);
    expect(readFileSync(join(cwd, "whole.json"), "utf8")).toBe(whole);
  }
  await train("resumed.json");
  expect(readFileSync(join(cwd, "resumed.json"), "utf8")).toBe(whole);
});

it("trains a ranker for deep, and compares it with fast in its card", async () => {
  const { a, cwd, train } = twoProjects();
  expect(await train("deep.json", ["--pipeline", "deep"])).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, "deep.md"), "utf8")).toMatch(/## Gain over `fast`[^#]*\| function Acc@10 \| 0\.0 \|/);
  const ranker = join(cwd, "deep.json");
  const { functions, pipeline } = await localize({ report: "`check_depot` fails", repo: a.root, ranker });
  expect(pipeline).toBe("deep");
  expect(functions.slice(0, 2).map(({ name }) => name)).toContain("step3x");
  expect(await train("deep.json", ["--pipeline", "deep", "--ablate"])).toMatchObject({ code: 2 });
});

it("explains a damaged clone that another thread reads", async () => {
  const { b, train } = twoProjects();
  rmSync(join(b.root, ".git", "objects", b.start.slice(0, 2), b.start.slice(2)));
  expect(await train("none.json")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^wherefix: Git cannot read/),
  });
});

it("takes up the issues whose commits were fetched after the last run", async () => {
  const { root, rows } = project("shop/a", 24);
  const behind = createRepository({ "other.py": "x = 1\n" });
  const cwd = temporaryFolder({ "issues.jsonl": rows.join("\n") });
  const tune = () => runCli(["tune", "issues.jsonl", "--repo", behind.root, "--out", "team.json"], { cwd });
  expect((await tune()).stderr).toContain("Only 0 issues");
  behind.git("fetch", "--quiet", root);
  expect(await tune()).toMatchObject({ code: 0 });
});

it("tunes the shipped ranker to a team, and writes a file only for a gain", async () => {
  const { root, rows } = project("shop/a", 60);
  const cwd = temporaryFolder({ "issues.jsonl": rows.join("\n") });
  const tune = (...flags) => runCli(["tune", "issues.jsonl", "--repo", root, ...flags], { cwd });
  expect((await first(root)).name).toBe("check_depot");
  expect((await tune("--out", "team.json")).stdout).toContain("Wrote team.json");
  expect((await first(root, join(cwd, "team.json"))).name).toBe("step3x");

  expect((await tune("--ranker", "team.json", "--out", "more.json")).stdout).toContain("no file was written");
  expect(existsSync(join(cwd, "more.json"))).toBe(false);
});

it("refuses too few issues, and an output that is its input", async () => {
  const { root, rows } = project("shop/a", 5);
  const cwd = temporaryFolder({ "issues.jsonl": rows.join("\n") });
  const tune = (out) => runCli(["tune", "issues.jsonl", "--repo", root, "--out", out], { cwd });
  expect(await tune("team.json")).toMatchObject({ code: 2, stderr: expect.stringContaining("Only 5 issues") });
  expect(await tune("issues.jsonl")).toMatchObject({ code: 2, stderr: expect.stringContaining("overwrite") });
});

it.each([
  ["not json", "not valid JSON"],
  ['{ "formatVersion": 2 }', "formatVersion"],
])("refuses the ranker %s", async (text, cause) => {
  const ranker = join(temporaryFolder(), "ranker.json");
  writeFileSync(ranker, text);
  await expect(first(temporaryFolder({ "a.py": "x = 1\n" }), ranker)).rejects.toThrow(cause);
});
