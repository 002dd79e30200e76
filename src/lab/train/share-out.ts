import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import type { RunControl } from "../../base/progress.ts";
import { startThreads } from "../../base/threads.ts";
import { type JobOf, type ResultOf, runStep, type TrainingStep } from "./steps.ts";

/** Each holds a repository's index, of some hundred megabytes. */
const WORKERS = Math.min(availableParallelism(), 4);
/** Fewer projects are read in this process, which reports progress by the issue. */
const MANY_PROJECTS = 3;

const WORKER_HEAP = "--max-old-space-size=2000";

let pool: Promise<Tinypool> | undefined;

/** Processes, not threads: each issue starts git several times, which takes the longer the more memory a process holds. */
function startWorkers(): Promise<Tinypool> {
  const env = process.env as Record<string, string>;
  const options = { runtime: "child_process", serialization: "advanced", idleTimeout: 10_000 } as const;
  return startThreads("train-worker", { ...options, minThreads: 0, maxThreads: WORKERS, execArgv: [WORKER_HEAP], env });
}

/** Runs a step on each project, several at a time. The results are in the order of `jobs`. */
export async function shareOut<S extends TrainingStep>(
  step: S,
  jobs: readonly JobOf<S>[],
  { onProgress, ...control }: RunControl,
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
  const inWorker = async (at: number): Promise<ResultOf<S>> => {
    pool ??= startWorkers();
    // An error loses its class on the way from a worker, so a job that fails there is made to fail here.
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
  const lanes = jobs.length < MANY_PROJECTS ? [lane(here)] : Array.from({ length: WORKERS }, () => lane(inWorker));
  await Promise.all(lanes).finally(() => failure.abort());
  return results;
}
