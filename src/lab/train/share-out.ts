import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import type { RunControl } from "../../base/progress.ts";
import { startThreads } from "../../base/threads.ts";
import { type JobOf, type ResultOf, runStep, type TrainingStep } from "./steps.ts";

/** Beside this thread. Each holds a repository's index, of some hundred megabytes. */
const HELPERS = Math.min(availableParallelism() - 1, 3);

let pool: Promise<Tinypool> | undefined;

/** Runs a step on each project, several at a time unless `alone`. The results are in the order of `jobs`. */
export async function shareOut<S extends TrainingStep>(
  step: S,
  jobs: readonly JobOf<S>[],
  { alone, onProgress, ...control }: { readonly alone?: boolean } & RunControl,
): Promise<ResultOf<S>[]> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(control.signal ? [control.signal] : [])]);
  const done = jobs.map(() => 0);
  const total = jobs.reduce((sum, { issues }) => sum + issues.length, 0);
  const advance = (at: number, count: number) => {
    done[at] = count;
    onProgress?.({ stage: step, done: done.reduce((a, b) => a + b), total });
  };

  const here = (at: number) => runStep(step, jobs[at]!, { signal, onIssue: () => advance(at, done[at]! + 1) });
  const inThread = async (at: number): Promise<ResultOf<S>> => {
    pool ??= startThreads("train-worker", { minThreads: 0, maxThreads: HELPERS, idleTimeout: 10_000 });
    // An error loses its class on the way from a thread, so a job that fails there is made to fail here.
    return (await pool).run({ step, job: jobs[at] }, { signal }).catch(() => {
      signal.throwIfAborted();
      return here(at);
    });
  };

  const results: ResultOf<S>[] = [];
  const largestFirst = [...jobs.keys()].sort((a, b) => jobs[b]!.issues.length - jobs[a]!.issues.length).values();
  const lane = async (run: typeof here) => {
    for (const at of largestFirst) {
      advance(at, 0);
      results[at] = await run(at);
      advance(at, jobs[at]!.issues.length);
    }
  };
  const lanes = [lane(here), ...Array.from({ length: alone ? 0 : HELPERS }, () => lane(inThread))];
  await Promise.all(lanes).finally(() => failure.abort());
  return results;
}
