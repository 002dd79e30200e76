import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Project } from "./projects.ts";

/** A mutation can make a loop endless. */
const LIMITS = "ulimit -t 25 -d 3000000";
const WALL_CLOCK_MS = 600_000;

export interface Selection {
  readonly files: readonly string[];
  /** Tests, by the runner's own names. */
  readonly only?: string;
  readonly skipped?: readonly string[];
  readonly withCoverage?: boolean;
}

export interface Outcome {
  readonly log: string;
  readonly passed: boolean;
  /** Empty also where the tests did not compile or load. */
  readonly failed: readonly string[];
  readonly coverage?: string;
}

/** `out` is an empty folder, in which the command leaves `lcov.info`, whatever the format. */
interface Runner {
  command(project: Project, selection: Selection, out: string): string;
  failed(log: string, out: string): string[];
}

const quoted = (words: readonly string[]) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
const escaped = (name: string) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const exactly = (names: readonly string[]) => `^(?:${names.map(escaped).join("|")})$`;
const titles = ({ only, skipped = [] }: Selection) => quoted([only ? exactly([only]) : `^(?!${exactly(skipped)})`]);
const textOf = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);

interface JestResults {
  readonly testResults?: { assertionResults: { status: string; fullName: string }[] }[];
}

const MOCHA_HOOK = `exports.mochaHooks = { afterEach() {
  if (this.currentTest.state === "failed")
    require("fs").appendFileSync(__dirname + "/failed", JSON.stringify(this.currentTest.fullTitle()) + "\\n");
} };`;

const RUNNERS: Record<Project["runner"], Runner> = {
  pytest: {
    command({ command, cover }, { files, only, skipped = [], withCoverage }, out) {
      const words = [...(only ? [only] : files), ...skipped.map((test) => `--deselect=${test}`)];
      writeFileSync(join(out, "arguments"), words.join("\n"));
      // Failed tests are named from pytest's root, which is `tests/` where the configuration lies there.
      const options = `--rootdir=. -o cache_dir=${out} ${withCoverage ? `${cover}:${out}/lcov.info` : ""}`;
      return `${command} ${options} @${out}/arguments`;
    },
    failed: (_, out) =>
      Object.keys(JSON.parse(textOf(join(out, "v/cache/lastfailed")) ?? "{}")).filter((id) => id.includes("::")),
  },
  jest: {
    command({ command, cover }, selection, out) {
      const coverage = `--coverage --coverageReporters=lcovonly --coverageDirectory=${out} ${cover}`;
      const options = `--json --outputFile=${out}/results ${selection.withCoverage ? coverage : "--coverage=false"}`;
      return `${command} ${options} -t ${titles(selection)} --runTestsByPath ${quoted(selection.files)}`;
    },
    failed: (_, out) =>
      ((JSON.parse(textOf(join(out, "results")) ?? "{}") as JestResults).testResults ?? [])
        .flatMap(({ assertionResults }) => assertionResults)
        .flatMap(({ status, fullName }) => (status === "failed" ? fullName : [])),
  },
  mocha: {
    command({ command, cover }, selection, out) {
      writeFileSync(join(out, "hook.cjs"), MOCHA_HOOK);
      const c8 = selection.withCoverage ? `${cover} --reporter=lcovonly --reports-dir=${out}` : "";
      return `${c8} ${command} --require ${out}/hook.cjs --grep ${titles(selection)} ${quoted(selection.files)}`;
    },
    failed: (_, out) => (textOf(join(out, "failed"))?.trim().split("\n") ?? []).map((line) => JSON.parse(line)),
  },
  go: {
    command({ command, cover }, { files, only, skipped = [], withCoverage }, out) {
      const packages = new Set(files.map((file) => `./${dirname(file)}`));
      const chosen = quoted(only ? ["-run", exactly([only])] : ["-skip", exactly(skipped)]);
      return `${command} ${chosen} ${withCoverage ? `${cover} -coverprofile=${out}/lcov.info` : ""} ${quoted([...packages])}`;
    },
    failed: (log) => Array.from(log.matchAll(/^--- FAIL: (\w+)/gm), ([, name]) => name!),
  },
};

/** Runs tests in the project's checkout as it is now. */
export function runTests(project: Project, sandbox: readonly string[], selection: Selection): Outcome {
  const runner = RUNNERS[project.runner];
  const out = mkdtempSync(join(tmpdir(), "wherefix-run-"));
  try {
    const script = `${LIMITS}; ${runner.command(project, selection, out)} 2>&1`;
    const [program, ...words] = [...sandbox, "bash", "-c", script];
    const limits = { timeout: WALL_CLOCK_MS, maxBuffer: 2 ** 24 };
    const { stdout, status } = spawnSync(program!, words, { cwd: project.checkout, encoding: "utf8", ...limits });
    const log = (stdout ?? "").replace(/^Test results written to: .*\n/m, "").replace(/^cachedir: .*\n/m, "");
    const failed = status === null ? [] : [...new Set(runner.failed(log, out))];
    return { log, passed: status === 0, failed, coverage: textOf(join(out, "lcov.info")) };
  } finally {
    rmSync(out, { recursive: true });
  }
}
