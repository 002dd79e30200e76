import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import type { RunControl } from "../config/options.ts";
import { startThreads } from "../config/threads.ts";
import type { Snapshot } from "../repository/snapshot.ts";
import { draftFiles, type LoadedFile } from "./file-documents.ts";
import type { FileJob } from "./file-entry.ts";
import type { Draft } from "./segment.ts";

/** Fewer files than this are done before a thread has started. */
const FEW_FILES = 24;
const FILES_PER_READ = 400;
const BYTES_PER_TASK = 256 * 1024;
/** Each thread costs about 100 MB, and beyond this many git cannot feed them. */
const MAX_THREADS = 8;

let pool: Promise<Tinypool> | undefined;

/** One pool serves the process. Its threads end when idle, so that they never keep a program alive. */
function startPool(): Promise<Tinypool> {
  return startThreads("index-worker", {
    minThreads: 0,
    maxThreads: Math.min(availableParallelism(), MAX_THREADS),
    idleTimeout: 10_000,
  });
}

/** Reads and parses files, and hands their drafts to `add`. Files that cannot be read now are in no draft. */
export async function indexFiles(
  snapshot: Pick<Snapshot, "read">,
  jobs: readonly FileJob[],
  add: (draft: Draft) => Promise<void>,
  { signal, onProgress }: RunControl,
): Promise<void> {
  if (jobs.length >= FEW_FILES) pool ??= startPool();
  const threads = jobs.length >= FEW_FILES ? pool : undefined;
  let done = 0;

  async function runTask(files: LoadedFile[]): Promise<void> {
    signal?.throwIfAborted();
    await add(threads ? await (await threads).run(files, { signal }) : await draftFiles(files));
    done += files.length;
    onProgress?.({ stage: "Indexing files", done, total: jobs.length });
  }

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

  let next = 0;
  async function lane(): Promise<void> {
    while (next < jobs.length) {
      signal?.throwIfAborted();
      const group = jobs.slice(next, next + FILES_PER_READ);
      next += group.length;
      await Promise.all(tasksOf(await load(group)).map(runTask));
    }
  }
  onProgress?.({ stage: "Indexing files", done, total: jobs.length });
  // Two lanes keep the threads busy while the next group is read.
  await Promise.all([lane(), lane()]);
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
