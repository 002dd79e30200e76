import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Tinypool } from "tinypool";
import type { RunControl } from "../base/progress.ts";
import { startThreads } from "../base/threads.ts";
import type { Snapshot } from "../repository/snapshot.ts";
import { draftFiles, type LoadedFile } from "./file-documents.ts";
import type { FileJob } from "./file-entry.ts";
import type { Draft } from "./segment.ts";

const FILES_PER_READ = 400;
const BYTES_PER_TASK = 128 * 1024;
/** Up to here, a thread spends more on starting and compiling than it saves. */
const FEW_TASKS = 24;
/** Each thread costs about 100 MB, and beyond this many git cannot feed them. */
const MAX_THREADS = 8;
/** One core is left to this thread, which reads files and history, and merges the drafts. */
const THREADS = Math.min(availableParallelism() - 1, MAX_THREADS);
/** With so few threads to feed, this one has time to index too. */
const HELPS = THREADS <= 2;
/** A thread holds this many tasks, so that it goes on while this one is busy. */
const TASKS_PER_THREAD = 4;

/** Node 24 would let each thread's garbage grow to eight times this, and index no faster for it. */
const YOUNG_MEGABYTES = 24;

type Tasks = Iterable<LoadedFile[]> | AsyncIterable<LoadedFile[]>;

let pool: Promise<Tinypool> | undefined;

/** One pool serves the process. Its threads end when idle, so that they never keep a program alive. */
function sharedPool(): Promise<Tinypool> {
  pool ??= startThreads("index-worker", {
    minThreads: 0,
    maxThreads: THREADS,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
    idleTimeout: 10_000,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
  });
  return pool;
}

/** Reads and parses files, and hands their drafts to `add`. Files that cannot be read now are in no draft. */
export async function indexFiles(
  snapshot: Pick<Snapshot, "read">,
  jobs: readonly FileJob[],
  add: (draft: Draft) => Promise<void>,
  { signal, onProgress }: RunControl,
): Promise<void> {
  let done = 0;

  async function load(group: readonly FileJob[]): Promise<LoadedFile[]> {
    const contents = await snapshot.read(group);
    return group.flatMap((job, i): LoadedFile[] => {
      const content = contents[i]!;
      // A copy, since a view would carry its whole buffer to the thread.
      if ("bytes" in content) return [{ ...job, bytes: new Uint8Array(content.bytes) }];
      if (content.problem === "too-large") return [{ ...job, rule: content.detail }];
      done++;
      return [];
    });
  }

  async function* tasksFrom(some: readonly FileJob[]): AsyncGenerator<LoadedFile[]> {
    let upcoming = load(some.slice(0, FILES_PER_READ));
    for (let start = FILES_PER_READ; start < some.length + FILES_PER_READ; start += FILES_PER_READ) {
      const files = await upcoming;
      upcoming = load(some.slice(start, start + FILES_PER_READ));
      // A failure surfaces when it is awaited, unless the run has ended before.
      upcoming.catch(() => {});
      yield* tasksOf(files);
    }
  }

  async function lane(sources: Tasks[], draft: (files: LoadedFile[]) => Promise<Draft>) {
    for (const source of sources) {
      for await (const files of source) {
        signal?.throwIfAborted();
        await add(await draft(files));
        done += files.length;
        onProgress?.({ stage: "Indexing files", done, total: jobs.length });
      }
    }
  }

  onProgress?.({ stage: "Indexing files", done, total: jobs.length });
  const draftHere = (files: LoadedFile[]) => nextTurn().then(() => draftFiles(files));
  const all = jobs.length <= FILES_PER_READ ? tasksOf(await load(jobs)) : undefined;
  const parsed = all?.values() ?? tasksFrom(jobs.filter(({ language }) => language));
  const whole = all ? [] : tasksFrom(jobs.filter(({ language }) => !language));
  if (THREADS === 0 || (all && all.length <= FEW_TASKS)) return lane([whole, parsed], draftHere);

  // Tasks that queue up while a thread starts would be handed to it one at a time ever after.
  const started = sharedPool().then(async (threads) => {
    await Promise.all(Array.from({ length: THREADS }, () => threads.run([])));
    return threads;
  });
  const lanes = Array.from({ length: THREADS * TASKS_PER_THREAD }, () =>
    started.then((threads) => lane([parsed, whole], (files) => threads.run(files))),
  );
  // Every thread that parses compiles the parser anew, so this one starts with the files that need none.
  await Promise.all(HELPS ? [...lanes, lane([whole, parsed], draftHere)] : lanes);
}

function tasksOf(files: readonly LoadedFile[]): LoadedFile[][] {
  const tasks: LoadedFile[][] = [];
  let room = 0;
  for (const file of files) {
    if (room <= 0) {
      tasks.push([]);
      room = BYTES_PER_TASK;
    }
    tasks.at(-1)!.push(file);
    room -= "bytes" in file ? file.bytes.length : 0;
  }
  return tasks;
}
