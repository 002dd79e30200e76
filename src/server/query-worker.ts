import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { decode } from "../base/decode.ts";
import { type ErrorCode, WherefixError } from "../base/errors.ts";
import { jsonValue } from "../base/json.ts";
import type { RunControl } from "../base/progress.ts";
import { openAsked } from "../localize/localizer.ts";
import { open } from "../localize/open.ts";
import type { Source } from "../localize/source.ts";
import type { Settings } from "../options/options.ts";
import type { About } from "./about.ts";
import { handle, type Served } from "./handlers.ts";
import { type OperationName, readRequest } from "./operations.ts";

export interface WorkerTask {
  readonly source: Source;
  readonly settings: Settings;
  readonly about: About;
  readonly name: OperationName | "index";
  /** JSON, parsed here so that a large report never holds up the server's own thread. */
  readonly body: Uint8Array;
  /** Carries progress. Any message on it cancels the task, which keeps this thread and its warm index. */
  readonly port: MessagePort;
}

/** An error loses its class between threads, so it travels as data. */
export type WorkerReply = { readonly json: string } | { readonly code: ErrorCode; readonly message: string };

let served: Served | undefined;

export default async function run(task: WorkerTask): Promise<WorkerReply> {
  const cancellation = new AbortController();
  // The client may have left while the task was waiting.
  if (receiveMessageOnPort(task.port)) cancellation.abort();
  task.port.on("message", () => cancellation.abort());
  try {
    const control = { signal: cancellation.signal, onProgress: task.port.postMessage.bind(task.port) };
    return { json: JSON.stringify(await answer(task, control)) };
  } catch (error) {
    if (error instanceof WherefixError) return { code: error.code, message: error.message };
    throw error;
  }
}

async function answer({ source, settings, about, name, body }: WorkerTask, control: RunControl): Promise<unknown> {
  served ??= {
    localizer: await open(source),
    repository: source.searchUrl === undefined ? await openAsked(source.repo, control) : undefined,
    about,
  };
  if (name === "index") return served.localizer.index({ ...settings, ...control });
  const request = jsonValue(decode(body), "The body", 'Send an object such as { "report": "..." }.');
  return handle(name, { ...readRequest(name, request, settings), ...control }, served);
}
