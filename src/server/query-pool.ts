import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { startThreads } from "../base/threads.ts";
import type { IndexSummary } from "../index/summary.ts";
import type { WorkerReply, WorkerTask } from "./query-worker.ts";

/** Each thread holds its own copy of the index. */
const MAX_THREADS = 4;

type Target = Pick<WorkerTask, "source" | "settings" | "about">;

/** Threads that each keep one repository warm and answer one query at a time. */
export class QueryPool {
  private readonly size = Math.min(availableParallelism(), MAX_THREADS);
  private readonly threads = startThreads("query-worker", {
    minThreads: this.size,
    maxThreads: this.size,
    // Otherwise an idle thread blocks, and the threads that it started for parsing never time out.
    useAtomics: false,
  });
  private readonly target: Target;
  /** Queries wait for this, so that an empty cache is filled once and not by every thread. */
  readonly indexed: Promise<IndexSummary>;

  constructor(target: Target, control: RunControl) {
    this.target = target;
    this.indexed = this.warmUp(control);
  }

  /** The answer as JSON. */
  async answer(name: WorkerTask["name"], body: Uint8Array, signal: AbortSignal): Promise<string> {
    await this.indexed;
    return this.run(name, body, { signal });
  }

  async close(): Promise<void> {
    return (await this.threads).destroy();
  }

  private async warmUp(control: RunControl): Promise<IndexSummary> {
    const index = (watcher: RunControl) => this.run("index", new Uint8Array(), watcher);
    const summary = await index(control);
    await Promise.all(Array.from({ length: this.size }, () => index({})));
    return JSON.parse(summary);
  }

  private async run(name: WorkerTask["name"], body: Uint8Array, { signal, onProgress }: RunControl): Promise<string> {
    signal?.throwIfAborted();
    const { port1: near, port2: port } = new MessageChannel();
    // A message, since closing this end would close the other too, and the pool stalls on a task with a closed port.
    const cancel = () => near.postMessage("cancel");
    near.on("message", (progress) => onProgress?.(progress));
    signal?.addEventListener("abort", cancel);
    try {
      const task: WorkerTask = { ...this.target, name, body, port };
      const outcome: WorkerReply = await (await this.threads).run(task, { transferList: [port] });
      if ("json" in outcome) return outcome.json;
      throw new WherefixError(outcome.code, outcome.message);
    } finally {
      signal?.removeEventListener("abort", cancel);
      near.close();
    }
  }
}
