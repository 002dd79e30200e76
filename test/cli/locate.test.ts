import { readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { localize } from "../../src/library.ts";
import { runCli } from "../support/cli.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { serve } from "../support/server.ts";
import { createProject, REPORT } from "./project.ts";

freshCache();
const project = createProject();
const reports = temporaryFolder({ "issue.md": REPORT, "utf16.txt": Buffer.from(`\ufeff${REPORT}`, "utf16le") });
const run = (args, options = {}) => runCli(args, { cwd: project.root, ...options });
const json = async (args, options = {}) => JSON.parse((await run([...args, "--json"], options)).stdout);

describe("the report", () => {
  test.each([
    ["a file", [join(reports, "issue.md")], ""],
    ["a file in UTF-16", [join(reports, "utf16.txt")], ""],
    ["the text itself", [REPORT], ""],
    ["a dash", ["-"], REPORT],
    ["piped input", [], REPORT],
  ])("as %s gives what the library gives", async (_form, args, input) => {
    const result = await json(args, { input });
    expect(result.functions[0].id).toBe("src/rates.py:RateTable.band:6");
    expect(result).toEqual(await localize({ report: REPORT, repo: project.root }));
  });

  test("may be an issue's URL", async () => {
    const server = await serve((_request, response) => {
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ title: "Wrong band", body: REPORT, comments: 0 }));
    });
    const env = { GITHUB_SERVER_URL: server, GITHUB_API_URL: server, GITHUB_TOKEN: "" };
    expect((await json([`${server}/owner/name/issues/1`], { env })).functions[0].name).toBe("RateTable.band");
  });

  test.each(["RateTable.band", "band"])("may be the single word %s", async (word) => {
    expect((await json([word])).functions[0].name).toBe("RateTable.band");
  });

  test("may start with a dash after --", async () => {
    expect((await run(["--", "--json breaks print_label"])).stdout).toMatch(/^Places\n 1 .*print_label/);
  });
});

describe("the options", () => {
  test("reach the library", async () => {
    const flags = ["--top", "1", "--pipeline", "bm25", "--exclude", "**/rates.py", "--exclude", "x", "--snippets"];
    const { pipeline, functions } = await json([REPORT, ...flags, "--rev", "HEAD", "--no-history"]);
    expect(pipeline).toBe("bm25");
    expect(functions).toMatchObject([{ name: "print_label", snippet: expect.stringContaining("def print_label") }]);
  });

  test.each([[[]], [["--snippets", "--tests"]], [["--pipeline", "bm25"]]])("%j keep to the schema", async (flags) => {
    const schema = readFileSync(new URL("../../schema/result.schema.json", import.meta.url), "utf8");
    // The published schema admits later fields; closing it shows any field that it fails to describe.
    const closed = JSON.parse(schema, (_key, part) =>
      part?.type === "object" ? { ...part, additionalProperties: false } : part,
    );
    const validate = new Ajv({ allowUnionTypes: true }).compile(closed);
    const result = await json([REPORT, ...flags]);
    validate(result);
    expect(validate.errors).toBeNull();
    expect(result.functions.length).toBeGreaterThan(0);
  });
});

describe("the output", () => {
  test("in a pipe is plain, with code, and with paths that open from the current folder", async () => {
    const { stdout, stderr, code } = await run([REPORT, "--repo", ".."], { cwd: join(project.root, "src") });
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Places\n 1 .*RateTable\.band {2}rates\.py:7\n/);
    expect(stdout).toContain("return bisect_right(self.limits, weight)");
    expect(stdout + stderr).not.toContain("\x1b");
  });

  test("has colours and links when they are forced", async () => {
    const { stdout } = await run([REPORT], { env: { FORCE_COLOR: "1", FORCE_HYPERLINK: "1" } });
    expect(stdout).toContain("\x1b[1mRateTable.band\x1b[22m  \x1b]8;;file:///");
  });

  test("has the same prefix at any --top, also for a file that the checkout no longer holds", async () => {
    const moved = createProject();
    rmSync(join(moved.root, "src/rates.py"));
    for (const top of ["1", "10"]) {
      const flags = ["--repo", moved.root, "--rev", "HEAD", "--top", top, "--format", "quickfix"];
      const { stdout } = await run([REPORT, ...flags], { cwd: dirname(moved.root) });
      expect(stdout.split(":")[0]).toBe(join(basename(moved.root), "src/rates.py"));
    }
  });

  test("for a bare repository has paths from its root", async () => {
    const { stdout } = await run([REPORT, "--repo", project.clone("--bare").root, "--format", "quickfix"]);
    expect(stdout).toMatch(/^src\/rates\.py:7:1: RateTable\.band/);
  });

  test("may be Markdown or SARIF", async () => {
    expect((await run([REPORT, "--format", "markdown"])).stdout).toContain(
      "1. **`RateTable.band`** in `src/rates.py:7`",
    );
    const [first] = JSON.parse((await run([REPORT, "--format", "sarif"])).stdout).runs[0].results;
    expect(first.locations[0].physicalLocation.region).toEqual({ startLine: 7, endLine: 7 });
  });
});
