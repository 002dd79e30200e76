import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, openSync, truncateSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { MAX_REPORT_BYTES } from "../../src/base/limits.ts";
import { CLI, runCli, startCli } from "../support/cli.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { HAS_BASH, IS_WINDOWS } from "../support/systems.ts";
import { createProject, REPORT } from "./project.ts";

freshCache();
const cwd = createProject().root;
const files = temporaryFolder({ "empty.txt": " \n", "image.png": new Uint8Array(64).fill(137, 0, 4), "huge.log": "" });
truncateSync(join(files, "huge.log"), MAX_REPORT_BYTES + 1);

test.each([
  ["an empty report", [join(files, "empty.txt")], "invalid-report", /empty/],
  ["empty input", [], "invalid-report", /empty/],
  ["a binary report", [join(files, "image.png")], "invalid-report", /binary/],
  ["an oversized report", [join(files, "huge.log")], "too-large", /20 MB/],
  ["a missing file", ["isue.md"], "not-found", /no file isue\.md/],
  ["a missing path", ["reports/crash"], "not-found", /no file reports\/crash/],
  ["a folder as the report", [files], "invalid-report", /--repo/],
  ["an address that is no issue's", ["http://127.0.0.1/page"], "invalid-report", /Not an issue's URL/],
  ["an issue's number", ["acme/shop#12"], "invalid-report", /issue's URL/],
  ["a report that starts with a dash", ["--help prints nothing"], "invalid-option", /Put -- before/],
  ["a mistyped name", ["why", "src/rates.py:bnad", REPORT], "not-found", /It has RateTable\.band,/],
  ["a glob from another folder", [REPORT, "--include", "./rates.py"], "no-source-files", /Globs start at/],
  ["a mistyped command", ["indx"], "invalid-option", /Did you mean "index"/],
  ["swapped letters", ["wyh", "src/rates.py"], "invalid-option", /Did you mean "why"/],
  ["words without quotes", ["wrong", "band"], "invalid-option", /quotes/],
  ["an unknown option", [REPORT, "--tpo", "3"], "invalid-option", /Did you mean --top/],
  ["a bad number", [REPORT, "--top", "0"], "invalid-option", /whole number/],
  ["an unknown encoding", [REPORT, "--encoding", "ebcdic"], "invalid-option", /such as windows-1252/],
  ["an unknown pipeline", [REPORT, "--pipeline", "x"], "invalid-option", /fast/],
  ["two formats", [REPORT, "--format", "sarif"], "invalid-option", /cannot be used with/],
  ["another command's option", ["--top", "3", "cache"], "invalid-option", /no option --top/],
  ["a missing repository", [REPORT, "--repo", "nowhere"], "repository-not-found", /nowhere/],
  ["an unknown revision", [REPORT, "--rev", "v9"], "unknown-revision", /v9/],
  ["no source files", [REPORT, "--repo", temporaryFolder()], "no-source-files", /source/],
  ["a line past the end", ["why", "src/rates.py:60", REPORT], "not-found", /no line 60\. Give one from 1 to 7/],
])("%s exits 2 with one line, and as JSON", async (_case, args, errorCode, message) => {
  const { stdout, stderr, code } = await runCli([...args, "--json"], { cwd });
  const { error } = JSON.parse(stdout);
  expect(error).toEqual({ code: errorCode, message: expect.stringMatching(message) });
  expect(stderr).toBe(`wherefix: ${error.message}\n`);
  expect(code).toBe(2);
});

test("without --json a failure leaves standard output empty, and shows control characters as text", async () => {
  const { stdout, stderr } = await runCli(["a\x1b[2J.txt"], { cwd });
  expect(stdout).toBe("");
  expect(stderr).toContain("no file a\\x1b[2J.txt");
});

test("words that look like a missing file's name are searched for, with a warning", async () => {
  const { stderr, code } = await runCli(["wrong band.txt"], { cwd });
  expect([stderr, code]).toEqual([expect.stringContaining("There is no file wrong band.txt"), 0]);
});

test("oversized input is refused before it ends", async () => {
  const child = startCli([], { cwd });
  child.stdin.write(Buffer.alloc(MAX_REPORT_BYTES + 1, "x"));
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([stderr, code]).toEqual([expect.stringContaining("larger than 20 MB"), 2]);
});

test("a log of the largest size is searched by its failure, in a small heap", async () => {
  const line = "2026-04-14T08:30:10.4410237Z \x1b[32mINFO\x1b[0m all is well\r\n";
  const routine = line.repeat((MAX_REPORT_BYTES - REPORT.length) / line.length / 2);
  const env = { NODE_OPTIONS: "--max-old-space-size=256" };
  const { stdout } = await runCli(["--json"], { cwd, env, input: routine + REPORT + routine });
  expect(JSON.parse(stdout).functions[0].name).toBe("RateTable.band");
});

test.runIf(HAS_BASH && !IS_WINDOWS).each([[`"$1" --json`], ["--help"], ["--batch"]])(
  "%s into a file that fills up exits 1",
  (args) => {
    // The limit is one kilobyte, and holds for the cache too.
    const script = `ulimit -f 1; "${process.execPath}" "${CLI}" ${args} > "${join(files, "out")}"`;
    const input = JSON.stringify({ report: REPORT });
    const { status, stderr } = spawnSync("bash", ["-c", script, "bash", REPORT], { cwd, input, encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringContaining("Cannot write the output")]);
  },
);

test.runIf(existsSync("/dev/full"))("a device that takes no output exits 1", () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "ignore"];
  expect(spawnSync(process.execPath, [CLI, REPORT], { cwd, stdio }).status).toBe(1);
});

test("a closed pipe is quiet", async () => {
  const child = startCli([REPORT, "--json"], { cwd });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([stderr, code]).toEqual(["", 0]);
});

test("Ctrl-C is quiet", async () => {
  const child = startCli(["--batch"], { cwd });
  child.stdin.write(`${JSON.stringify({ report: REPORT })}\n`);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([stderr, signal]).toEqual(["", "SIGINT"]);
});

// Windows has no process groups to signal.
test.skipIf(IS_WINDOWS)("Ctrl-C also ends a git that is at work", async () => {
  const bin = temporaryFolder();
  const alive = join(bin, "alive");
  execFileSync("mkfifo", [alive]);
  writeFileSync(join(bin, "git"), `#!/bin/sh\nexec 3>"${alive}"\necho started >&3\nexec sleep 100\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  const child = spawn(process.execPath, [CLI, REPORT], { cwd, env, detached: true });
  const pipe = createReadStream(alive);
  await once(pipe, "data");
  // A terminal signals the whole group. The pipe ends when no process holds it any more.
  process.kill(-child.pid, "SIGINT");
  const [stderr] = await Promise.all([text(child.stderr), once(pipe, "end")]);
  expect(stderr).toBe("");
});
