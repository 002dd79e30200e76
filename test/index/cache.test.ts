import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { cacheUsage, clearCache } from "../../src/cache/eviction.ts";
import { localize, open } from "../../src/library.ts";
import { runCli } from "../support/cli.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

const report = "The price of zone 17 is rounded";
const source = (n) => `def price_${n}(zone):\n    return round(zone * ${n + 100})\n`;
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/m${n}.py`, source(n)]));

function filesIn(folder, suffix = "") {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile() && path.endsWith(suffix));
}

function project(count = 40) {
  const repository = createRepository(many(count));
  repository.commit("Fix rounding of the zone price", { "src/m1.py": source(1000) });
  return repository;
}

let cache = "";
beforeEach(() => {
  cache = freshCache();
});
afterEach(() => void vi.unstubAllEnvs());

describe("the cache", () => {
  it("parses only what changed, and shares work between a commit and the working tree", async () => {
    const repository = project();
    const parsed = async (options = {}) => {
      let total = 0;
      const onProgress = (progress) => {
        if (progress.stage === "Indexing files") total = progress.total;
      };
      await localize({ report, repo: repository.root, onProgress, ...options });
      return total;
    };
    expect(await parsed()).toBe(40);
    expect(await parsed()).toBe(0);
    expect(await parsed({ rev: "HEAD" })).toBe(0);
    expect(await parsed({ rev: "HEAD~1" })).toBe(1);
    repository.write({ "src/m2.py": source(2000), "src/m3.py": null, "lib/moved.py": source(3) });
    expect(await parsed()).toBe(1);
  });

  it.each([
    ["truncated", (path) => truncateSync(path, statSync(path).size >> 1)],
    ["emptied", (path) => truncateSync(path, 0)],
    ...[0.02, 0.3, 0.6, 0.99].map((share) => [
      `with a byte flipped at ${share} of its length`,
      (path) => {
        const bytes = readFileSync(path);
        bytes[Math.floor(share * bytes.length)] ^= 0x55;
        writeFileSync(path, bytes);
      },
    ]),
  ])("gives the same answer with every file %s", async (_, damage) => {
    const { root } = project(10);
    const fresh = await localize({ report, repo: root });
    for (const path of filesIn(cache)) damage(path);
    expect(await localize({ report, repo: root })).toEqual(fresh);
  });

  it("follows a change of scope, of the project file and of the commit", async () => {
    const repository = project(3);
    const paths = async (options) =>
      (await localize({ report, repo: repository.root, ...options })).files.map(({ path }) => path).sort();
    for (const rev of [undefined, "HEAD"]) {
      expect(await paths({ rev })).toEqual(["src/m0.py", "src/m1.py", "src/m2.py"]);
      expect(await paths({ rev, exclude: ["m0.py"] })).toEqual(["src/m1.py", "src/m2.py"]);
    }
    repository.commit("Leave one out", { "wherefix.json": '{ "exclude": ["m1.py"] }' });
    for (const rev of [undefined, "HEAD"])
      expect(await paths({ rev })).toEqual(["src/m0.py", "src/m2.py", "wherefix.json"]);
  });

  it("shows a commit's code, not what the checkout has become", async () => {
    const repository = project(3);
    const request = { report, repo: repository.root, rev: "HEAD", snippets: true };
    const before = await localize(request);
    repository.write({ "src/m0.py": source(7), "src/m1.py": null });
    expect(await localize(request)).toEqual(before);
  });

  it("keeps the command's bytecode after a query, and does without it when it is damaged", async () => {
    const run = async () => (await runCli([report, "--repo", root, "--json"])).stdout;
    const { root } = project(3);
    await runCli(["--help"]);
    expect(readdirSync(cache)).toEqual([]);
    const first = await run();
    const [bytecode] = filesIn(join(cache, "programs"));
    const { ino } = statSync(bytecode);
    expect(await run()).toBe(first);
    expect(statSync(bytecode).ino).toBe(ino);
    truncateSync(bytecode, 1000);
    expect(await run()).toBe(first);
  });

  it("is not needed for an answer", async () => {
    const { root } = project();
    const fresh = await localize({ report, repo: root });
    vi.stubEnv("WHEREFIX_CACHE", join(temporaryFolder({ file: "" }), "file", "cache"));
    const { warnings, ...rest } = await localize({ report, repo: root });
    expect({ ...rest, warnings: fresh.warnings }).toEqual(fresh);
    expect(warnings.join()).toContain("The index was not saved");
  });

  it("indexes in threads what it would without them", async () => {
    const { root } = project(450);
    const threaded = await localize({ report, repo: root });
    freshCache();
    for (const include of [["m1*"], ["m2*"]]) await localize({ report, repo: root, include });
    expect(await localize({ report, repo: root })).toEqual(threaded);
  });

  it("serves eight processes at once", async () => {
    const { root } = project();
    const runs = await Promise.all(Array.from({ length: 8 }, () => runCli([report, "--repo", root, "--json"])));
    freshCache();
    const fresh = await localize({ report, repo: root });
    for (const { stdout } of runs) expect(JSON.parse(stdout)).toEqual(fresh);
  });

  it("merges the small segments that edits leave", async () => {
    const repository = project();
    const localizer = await open({ repo: repository.root });
    for (let n = 0; n < 20; n++) {
      repository.write({ [`src/new${n}.py`]: source(500 + n) });
      await localizer.index({ history: false });
    }
    expect(filesIn(cache, ".segment").length).toBeLessThan(10);
  });

  it("evicts other repositories' segments when it is full, and keeps those in use", async () => {
    await localize({ report, repo: project().root, history: false });
    const [old] = filesIn(cache, ".segment");
    vi.stubEnv("WHEREFIX_CACHE_MB", "0.001");
    await localize({ report, repo: project(30).root, history: false });
    expect(filesIn(cache, ".segment")).toHaveLength(1);
    expect(filesIn(cache, ".segment")).not.toContain(old);
  });

  it("holds nothing of ignored files and secrets", async () => {
    const repository = createRepository({ ".gitignore": "local.py\n", ".env": "KEY=swordfish\n", "app.py": source(1) });
    repository.write({ "local.py": 'def f():\n    return "swordfish"\n' });
    const result = await localize({ report: "swordfish KEY", repo: repository.root, snippets: true });
    expect(result.files.map(({ path }) => path)).not.toContain(".env");
    expect(JSON.stringify(result)).not.toMatch(/"path":"local.py"|return \\"swordfish/);
    for (const path of filesIn(cache)) expect(readFileSync(path, "latin1")).not.toContain("swordfish");
  });

  it("clears only what wherefix made", async () => {
    await localize({ report, repo: project(2).root });
    writeFileSync(join(cache, "notes.txt"), "mine");
    expect((await cacheUsage()).repositories).toBe(1);
    await clearCache();
    expect(await cacheUsage()).toMatchObject({ bytes: 0, repositories: 0 });
    expect(readdirSync(cache)).toEqual(["notes.txt"]);
  });
});
