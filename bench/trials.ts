// The three ways in which contenders are timed: from cold, as a warm command, and in a process that keeps running.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { MAX_COMMITS } from "../src/base/limits.ts";
import type { Answer } from "./answer.ts";
import type { Contender } from "./contenders.ts";
import type { Input } from "./inputs.ts";
import { flags, inProject } from "./settings.ts";
import { type Cost, costOf, git, inTurns, quantile } from "./timing.ts";

/** The first contender must not be the only one that waits for the disk. */
export function readIntoMemory({ checkout }: Input): void {
  git(checkout, "grep", "--count", "--fixed-strings", "e");
  git(checkout, "log", `--max-count=${MAX_COMMITS}`, "--name-only", "--no-renames", "--format=");
}

export function makeCold({ state, stop }: Contender): void {
  stop?.();
  rmSync(state, { recursive: true, force: true });
}

/** Cold means an empty index. */
export function coldCosts(contenders: readonly Contender[], { issues }: Input, rounds: number): Cost[] {
  return inTurns(contenders, rounds, (contender) => {
    makeCold(contender);
    return costOf(contender.once(issues[0]!.report));
  });
}

/** Each round has another report. */
export function warmCosts(contenders: readonly Contender[], { issues }: Input, rounds: number): Cost[] {
  return inTurns(contenders, rounds, (contender, round) =>
    costOf(contender.once(issues[round % issues.length]!.report)),
  );
}

/** Reports that no input has, to warm a program up with. */
export function otherReports(): string[] {
  const folder = inProject("examples/reports");
  const names = readdirSync(folder).slice(0, flags.quick ? 1 : undefined);
  return names.map((name) => readFileSync(join(folder, name), "utf8"));
}

/** A resident process first answers other reports, as one that has been running would have. */
export function residentAnswers(contender: Contender, { issues }: Input): Answer[] {
  const others = otherReports();
  return contender.answers([...others, ...issues.map(({ report }) => report)]).slice(others.length);
}

export function secondsAt(answers: readonly Answer[], share: number): number {
  const times = answers.map(({ seconds }) => seconds);
  return quantile(times, share);
}
