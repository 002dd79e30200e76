import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Program {
  readonly words: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
}

export interface Cost {
  readonly seconds: number;
  /** Of the largest single process. */
  readonly peakBytes: number;
}

/** With this set, every Node reads the certificates as it starts, which takes twice as long as the start itself. */
const { NODE_EXTRA_CA_CERTS: _, ...ENVIRONMENT } = process.env;
delete ENVIRONMENT.WHEREFIX_RESIDENT;

export function environment({ env }: Pick<Program, "env">): NodeJS.ProcessEnv {
  return { ...ENVIRONMENT, ...env };
}

/** Runs a program to its end, and throws if it fails. */
export function run(program: Program): { output: string; diagnostics: string } {
  const [file, ...rest] = program.words;
  const options = { env: environment(program), input: program.input, encoding: "utf8", maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr, error } = spawnSync(file!, rest, options);
  if (status !== 0) throw error ?? new Error(`${program.words.join(" ")} failed: ${stderr.slice(-600)}`);
  return { output: stdout, diagnostics: stderr };
}

/** The same for a program that downloads, and so may need those certificates. It is never timed. */
export function runOnline({ words, env }: Program): void {
  run({ words, env: { ...(process.env as Record<string, string>), ...env } });
}

export function git(folder: string, ...words: string[]): string {
  return run({ words: ["git", "-C", folder, ...words] }).output.trim();
}

/** Wall time from start to exit. GNU time gives the memory. */
export function costOf(program: Program): Cost {
  const started = performance.now();
  const { diagnostics } = run({ ...program, words: ["/usr/bin/time", "--format=\n%M", ...program.words] });
  return {
    seconds: (performance.now() - started) / 1000,
    peakBytes: 1024 * Number(diagnostics.trim().split("\n").at(-1)),
  };
}

/** By nearest rank, so it is always a value that was measured. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export function typical(costs: readonly Cost[]): Cost {
  const median = (name: keyof Cost) =>
    quantile(
      costs.map((cost) => cost[name]),
      0.5,
    );
  return { seconds: median("seconds"), peakBytes: median("peakBytes") };
}

/** The median cost of each of several things. They take turns, so that a slow minute slows them all. */
export function inTurns<T>(things: readonly T[], rounds: number, measure: (thing: T, round: number) => Cost): Cost[] {
  const costs = Array.from({ length: rounds }, (_, round) => things.map((thing) => measure(thing, round)));
  return things.map((_, i) => typical(costs.map((round) => round[i]!)));
}

export function bytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
}
