import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Options, Tinypool } from "tinypool";
import { sharedFlagLock } from "./v8-flags.ts";

/** A pool of threads that run the default export of a `*-worker.ts` file, named without its extension. */
export async function startThreads(worker: string, options: Options): Promise<Tinypool> {
  // The command line is CommonJS, which can load this package in no other way.
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(createRequire(import.meta.url).resolve(`#workers/${worker}.js`)).href;
  sharedFlagLock();
  return new Tinypool({ filename, ...options });
}
