import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { quietly } from "../../src/base/errors.ts";
import { entriesOf } from "../../src/cache/layout.ts";
import { NEVER_FORWARDED } from "../../src/cli/forward.ts";
import { createProgram } from "../../src/cli/program.ts";
import { addressIn } from "../../src/resident/address.ts";
import { residentStatuses, stopResidents } from "../../src/resident/control.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { CLI, runCli, startCli } from "../support/cli.ts";
import { runExample } from "../support/manual.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { IS_WINDOWS } from "../support/systems.ts";

const posix = test.skipIf(IS_WINDOWS);
const HAS_SCRIPT = spawnSync("script", ["--version"]).stdout?.includes("util-linux");
const PATIENTLY = { timeout: 30_000 };

let root: string;
beforeEach(() => {
  freshCache();
  const project = createProject();
  project.write({ "issue.md": REPORT });
  root = project.root;
});
afterEach(() => stopResidents().then(() => {}));

const ask = (args = [], options = {}) => runCli(["issue.md", "--resident", ...args], { cwd: root, ...options });
const status = async () => (await residentStatuses())[0];
const address = () => addressIn(entriesOf("resident")[0]);
const RANKED = { code: 0, stdout: expect.stringContaining("RateTable.band"), stderr: "" };

/** A process whose parent has gone may linger as a zombie, so its socket tells. */
const hasEnded = ({ path, pid }) => (IS_WINDOWS ? !quietly(() => process.kill(pid, 0)) : !existsSync(dirname(path)));

async function expectAsPlain(args, options = {}) {
  const run = (more) => runCli([...args, ...more], { cwd: root, ...options });
  const [plain, resident] = await Promise.all([run([]), run(["--resident"])]);
  expect(resident).toEqual(plain);
  return plain;
}

describe("gives what a plain run gives", () => {
  test("in each request's own folder and environment", async () => {
    const colourful = { FORCE_COLOR: "1", FORCE_HYPERLINK: "1" };
    expect((await expectAsPlain(["issue.md"], { env: colourful })).stdout).toContain("\x1b]8;;file:");
    expect((await expectAsPlain(["../issue.md"], { cwd: join(root, "src") })).stdout).toContain(" rates.py:7");
    await expectAsPlain(["--json"], { input: gzipSync(REPORT) });
    await expectAsPlain(["why", "src/rates.py", "issue.md", "--rev", "HEAD"]);
    expect((await expectAsPlain(["no such notes.txt"])).stderr).toContain("warning");
    expect(await status()).toMatchObject({ answered: 5, repositories: [root] });
  });

  test("on a failure, with the input that it had read already", async () => {
    await ask();
    const { pid } = await status();
    const failed = await expectAsPlain(["--json", "--rev", "nowhere"], { input: REPORT });
    expect(failed).toMatchObject({ code: 2, stderr: expect.stringContaining("No commit") });
    expect(await expectAsPlain(["--no-such-flag"])).toMatchObject({ code: 2 });
    expect(await status()).toMatchObject({ pid, answered: 1 });
  });

  test.runIf(HAS_SCRIPT)("on terminals of any width", async () => {
    const shown = async (columns, flag = "") => {
      const script = `script -qec 'stty cols ${columns}; wherefix issue.md ${flag} 2>/dev/null' /dev/null </dev/null`;
      return (await runExample(script, root, { env: { TERM: "xterm-kitty", NO_COLOR: undefined, CI: undefined } }))
        .stdout;
    };
    const [narrow, wide] = [await shown(44, "--resident"), await shown(120, "--resident")];
    expect([narrow, wide]).toEqual(await Promise.all([shown(44), shown(120)]));
    expect(narrow).not.toBe(wide);
    expect(narrow).toContain("\x1b]8;;file:");
    expect(await status()).toMatchObject({ answered: 2 });
  });

  posix("for a report that only the client can read", async () => {
    await ask();
    const script = `wherefix <(cat issue.md) --resident; wherefix /dev/stdin --resident <issue.md
      mkfifo pipe; cat issue.md >pipe & wherefix pipe --resident`;
    expect((await runExample(script, root)).stdout.match(/^ 1 .*RateTable\.band/gm)).toHaveLength(3);
    expect(await status()).toMatchObject({ answered: 1 });
  });

  test("where the cache cannot be written", async () => {
    const env = { WHEREFIX_CACHE: join(root, "issue.md", "cache") };
    const warning = expect.stringContaining("The index was not saved");
    expect(await ask([], { env })).toEqual({ ...RANKED, stderr: warning });
  });
});

posix("leaves alone the input of a run that does not read it", async () => {
  expect((await runExample("echo rest | (wherefix issue.md --resident >/dev/null; cat)", root)).stdout).toBe("rest\n");
});

test("serves others while one client waits for its input", async () => {
  const waiting = startCli([], { cwd: root, env: { WHEREFIX_RESIDENT: "1" } });
  await expect.poll(status, PATIENTLY).toBeDefined();
  expect(await ask()).toEqual(RANKED);
  waiting.stdin.end(REPORT);
  waiting.stdout.resume();
  expect(await once(waiting, "close")).toEqual([0, null]);
  expect(await status()).toMatchObject({ answered: 2 });
});

test("answers clients that start at once, and leaves one process", async () => {
  expect(await Promise.all([ask(), ask(), ask()])).toEqual([RANKED, RANKED, RANKED]);
  expect(await residentStatuses()).toHaveLength(1);
});

test("is not left behind by a command that it does not run", async () => {
  const env = { WHEREFIX_RESIDENT: "1" };
  const batch = await runCli(["--batch"], { cwd: root, env, input: JSON.stringify({ report: REPORT }) });
  expect(batch).toEqual(RANKED);
  expect(await runCli(["--version"], { env })).toEqual(await runCli(["--version"]));
  await expect.poll(() => entriesOf("resident"), PATIENTLY).toEqual([]);
});

test("is offered by the subcommands that the client forwards", async () => {
  const names = (await createProgram(["help"])).commands.map((command) => command.name());
  const without = (await createProgram(names)).commands.filter(({ options }) =>
    options.every(({ long }) => long !== "--resident"),
  );
  expect(without.map((command) => command.name())).toEqual(NEVER_FORWARDED);
});

posix("has a socket of its user's alone, and is asked through no other", async () => {
  await ask([], { env: { TMPDIR: `${temporaryFolder({ [`${"long".repeat(30)}/a`]: "" })}/${"long".repeat(30)}` } });
  const first = address();
  expect(statSync(first.path).isSocket()).toBe(true);
  expect([dirname(first.path), entriesOf("resident")[0]].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  chmodSync(dirname(first.path), 0o777);
  expect(await ask()).toEqual(RANKED);
  expect(address().pid).not.toBe(first.pid);
  await expect.poll(() => hasEnded(first), PATIENTLY).toBe(true);
});

posix.each(["SIGKILL", "SIGSTOP"])("is replaced after %s", async (signal) => {
  await ask();
  const first = address();
  process.kill(first.pid, signal);
  try {
    expect(await ask()).toEqual(RANKED);
    expect((await status()).pid).not.toBe(first.pid);
  } finally {
    quietly(() => process.kill(first.pid, "SIGCONT"));
  }
  await expect.poll(() => hasEnded(first), PATIENTLY).toBe(true);
});

describe("ends", () => {
  test.each([
    ["when told to", () => runCli(["resident", "stop"]), /^Stopped process \d+: 1 answer/],
    ["when the cache is cleared", () => runCli(["cache", "clear"]), /^Removed/],
  ])("%s", async (_, stop, output) => {
    await ask();
    const running = address();
    expect((await stop()).stdout).toMatch(output);
    expect([hasEnded(running), entriesOf("resident")]).toEqual([true, []]);
  });

  test("when idle", async () => {
    await ask();
    const running = address();
    await ask([], { env: { WHEREFIX_RESIDENT_IDLE: "0" } });
    await expect.poll(() => hasEnded(running), PATIENTLY).toBe(true);
  });

  test("when its installation changes, before it answers again", async () => {
    const [installed, copy] = [join(CLI, "../.."), temporaryFolder()];
    for (const part of ["package.json", "dist/command", "models/fast.json"]) {
      cpSync(join(installed, part), join(copy, part), { recursive: true });
    }
    for (const part of ["node_modules", "grammars"]) symlinkSync(join(installed, part), join(copy, part), "junction");
    const words = [join(copy, "dist/command/start.cjs"), "issue.md", "--json", "--resident"];
    const first = async () =>
      JSON.parse((await promisify(execFile)(process.execPath, words, { cwd: root })).stdout).files[0];

    expect(await first()).toHaveProperty("confidence");
    const model = join(copy, "models/fast.json");
    const ranker = JSON.parse(readFileSync(model, "utf8"));
    writeFileSync(model, JSON.stringify({ ...ranker, calibration: { ...ranker.calibration, files: undefined } }));
    expect((await first()).confidence ?? undefined).toBeUndefined();

    const running = address();
    rmSync(join(copy, "dist"), { recursive: true });
    await expect.poll(() => hasEnded(running), PATIENTLY).toBe(true);
  });
});
