import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { createProject, REPORT } from "./cli/project.ts";
import { CLI, runCli, startCli } from "./support/cli.ts";
import { freshCache } from "./support/repositories.ts";
import { IS_WINDOWS } from "./support/systems.ts";

/** Set WHEREFIX_TRIALS=200 for a thorough run. */
const TRIALS = Number(process.env.WHEREFIX_TRIALS ?? 4);
const timeout = 60_000 + 10_000 * TRIALS;
const ARGS = [REPORT, "--json"];

const project = createProject();
for (let zone = 0; zone < 4; zone++) {
  const price = (n) => [`src/zone_${zone}_${n}.py`, `def price_${n}(weight):\n    return band(weight) * ${zone}\n`];
  project.commit(`Fix the band of zone ${zone}`, Object.fromEntries(Array.from({ length: 20 }, (_, n) => price(n))));
}
const cwd = project.root;
const fresh = { answer: {}, milliseconds: 0 };

beforeAll(async () => {
  freshCache();
  const started = performance.now();
  fresh.answer = await runCli(ARGS, { cwd });
  fresh.milliseconds = performance.now() - started;
  expect(fresh.answer).toMatchObject({ code: 0, stderr: "" });
});

const shares = (seed) => fc.sample(fc.noBias(fc.nat(1000)), { seed, numRuns: TRIALS }).map((n) => n / 1000);

test("after a kill at any moment, the answer is that of a fresh cache", { timeout }, async () => {
  for (const share of shares(1)) {
    freshCache();
    const child = startCli(ARGS, { cwd });
    const closed = once(child, "close");
    // The first part of a run only loads the program.
    await sleep((0.3 + 0.7 * share) * fresh.milliseconds);
    child.kill("SIGKILL");
    await closed;
    expect(await runCli(ARGS, { cwd })).toEqual(fresh.answer);
  }
});

test("so it is after a byte of every file in the cache is flipped, or every file is cut there", {
  timeout,
}, async () => {
  const cache = freshCache();
  await runCli(ARGS, { cwd });
  for (const [trial, share] of shares(2).entries()) {
    const paths = readdirSync(cache, { recursive: true, encoding: "utf8" }).map((name) => join(cache, name));
    for (const path of paths.filter((path) => statSync(path).isFile())) {
      const bytes = readFileSync(path);
      const at = Math.floor(share * (bytes.length - 1));
      bytes[at] ^= 1;
      writeFileSync(path, trial % 2 === 0 ? bytes : bytes.subarray(0, at));
    }
    expect(await runCli(ARGS, { cwd })).toEqual(fresh.answer);
  }
});

test("and while the cache is removed again and again", async () => {
  const cache = freshCache();
  let isRunning = true;
  const answer = runCli(ARGS, { cwd }).finally(() => {
    isRunning = false;
  });
  for (; isRunning; await sleep(5)) {
    try {
      rmSync(cache, { recursive: true, force: true });
    } catch {
      // A file appeared meanwhile.
    }
  }
  expect(JSON.parse((await answer).stdout).functions).toEqual(JSON.parse(fresh.answer.stdout).functions);
});

// Windows has no `ulimit`.
test.skipIf(IS_WINDOWS)("a disk that takes no more gives the answer with a warning", async () => {
  freshCache();
  const limited = ["-c", 'ulimit -f 1 && exec "$@"', "sh", process.execPath, CLI, ...ARGS];
  const { stdout } = await promisify(execFile)("sh", limited, { cwd });
  const warnings = [expect.stringContaining("The index was not saved")];
  expect(JSON.parse(stdout)).toEqual({ ...JSON.parse(fresh.answer.stdout), warnings });
  expect(await runCli(ARGS, { cwd })).toEqual(fresh.answer);
});
