import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { queryOptions } from "../../src/options/options.ts";
import { runCli } from "../support/cli.ts";
import { page } from "../support/manual.ts";
import { freshCache } from "../support/repositories.ts";
import { createProject, REPORT } from "./project.ts";

freshCache();
const project = createProject();
const output = async (args, cwd = project.root) => (await runCli(args, { cwd })).stdout;
const json = async (args, cwd = project.root) => JSON.parse(await output([...args, "--json"], cwd));

describe("why", () => {
  test("shows a function's rank, evidence and code", async () => {
    const text = await output(["why", "src/rates.py:RateTable.band", REPORT]);
    expect(text).toMatch(/^RateTable\.band .*\nRanked 1 of \d+ places.*\n\nFor it\n +\+\d/);
    expect(text).toContain("bisect_right(self.limits, weight)");
  });

  test.each([
    "rates.py:RateTable.band",
    "src/rates.py:RateTable.band:6",
    "./rates.py:RateTable::band",
    "rates.py:7",
    "rates.py:7:16:",
  ])("understands %s in a subfolder", async (target) => {
    const verdict = await json(["why", target, REPORT, "--repo", ".."], join(project.root, "src"));
    expect(verdict).toMatchObject({ outcome: "ranked", rank: 1, hit: { id: "src/rates.py:RateTable.band:6" } });
  });

  test("takes a path from a --repo that is a subfolder", async () => {
    const { hit } = await json(["why", "rates.py:7", REPORT, "--repo", "src"]);
    expect(hit.id).toBe("src/rates.py:RateTable.band:6");
  });

  test.each([[[]], [["--rev", "HEAD"]]])("refuses a missing path with %j before it indexes", async (flags) => {
    const cache = freshCache();
    const { error } = await json(["why", "rate.py", REPORT, "--repo", "src", ...flags]);
    expect(error.message).toContain(`no file rate.py in ${project.root}`);
    expect(readdirSync(cache, { recursive: true }).join()).not.toContain("files-");
  });

  test("takes a line outside functions for its place, and says why a fact counts against a hit", async () => {
    expect(await json(["why", "src/rates.py:1", REPORT])).toMatchObject({ list: "places", hit: { name: "imports" } });
    const { hit } = await json(["why", "src/rates.py:5", REPORT]);
    const against = hit.evidence.filter(({ weight, reportSpans }) => weight < 0 && reportSpans.length > 0);
    expect(hit.name).toBe("RateTable.price");
    expect(against.length).toBeGreaterThan(0);
    for (const { reason } of against) expect(reason).toMatch(/counts for less than in the average candidate$/);
  });

  test("names the rule that left a file out", async () => {
    const text = await output(["why", "src/labels.py", REPORT, "--exclude", "**/labels.py"]);
    expect(text).toMatch(/labels\.py\nNot ranked: .*exclude/);
  });
});

test("index fills the cache, which cache shows and clears", async () => {
  const folder = freshCache();
  expect(await output(["index"])).toMatch(/^Indexed 3 files, \d functions and \d commits? at [\da-f]{7}\.\n/);
  expect(await json(["cache"])).toMatchObject({ folder, repositories: 1 });
  expect(await output(["cache", "clear"])).toMatch(/^Removed .* for 1 repository/);
  expect(await json(["cache", "show"])).toMatchObject({ repositories: 0, bytes: 0 });
});

test("options may stand before the command", async () => {
  const summary = await json(["--repo", project.root, "index"], freshCache());
  expect(summary.commit).toBe(project.git("rev-parse", "HEAD"));
});

describe("help", () => {
  test("--version prints the package's", async () => {
    expect(await output(["--version"])).toBe(`${manifest.version}\n`);
  });

  test.each([[["--help"]], [["why", "--help"]], [["help", "index"]], [["cache", "-h"]]])(
    "%j has examples",
    async (args) => {
      expect(await runCli(args)).toEqual({
        code: 0,
        stderr: "",
        stdout: expect.stringContaining("Examples:\n  wherefix"),
      });
    },
  );

  test("fits 50 lines of 80 columns, with the everyday commands first", async () => {
    const lines = (await output(["--help"])).trimEnd().split("\n");
    expect(lines.length).toBeLessThanOrEqual(50);
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    expect(lines.filter((line) => line.endsWith(":")).slice(1, 4)).toEqual([
      "Commands:",
      "Options:",
      "Research commands:",
    ]);
  });

  test("--help-all describes every option of a query", async () => {
    const text = await output(["--help-all"]);
    // The command line takes coverage as files.
    for (const name of Object.keys(queryOptions.shape).filter((own) => !/^coverage.*Text$/.test(own))) {
      expect(text).toMatch(new RegExp(`^  --(no-)?${name.replace(/[A-Z]/g, "-$&").toLowerCase()} `, "m"));
    }
  });

  test("lists every command for users, each with a page in the manual", async () => {
    const listed = Array.from(
      (await output(["--help"])).matchAll(/^ {2}(?!help|report)([a-z]+) {2}/gm),
      ([, name]) => name,
    );
    expect(listed).toEqual(expect.arrayContaining(["why", "train"]));
    expect(listed.filter((name) => !new RegExp(`(?:wherefix |\`)${name}\\b`).test(page("reference/cli.md")))).toEqual(
      [],
    );
  });
});
