// Ranking cannot be interrupted by a timer, so a second process does it. One that is too late is left to finish: what
// took it so long was the index, which the next prompt then finds.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { quietly } from "../base/errors.ts";
import { writeAtomically } from "../base/write-file.ts";
import { cacheFolder } from "../cache/folder.ts";
import { cachePath } from "../cache/layout.ts";
import type { HookEvent } from "./hook.ts";

/** After this long, the number of a process may be another's. */
const LONGEST_INDEXING_MS = 10 * 60_000;
const POLL_MS = 20;

/** Whether the process whose number is in `note` is still at work. */
function isRunning(note: string): boolean {
  const isRecent = () => Date.now() - statSync(note).mtimeMs < LONGEST_INDEXING_MS;
  return quietly(() => isRecent() && process.kill(Number.parseInt(readFileSync(note, "utf8"), 10), 0)) ?? false;
}

/** Does a worker's `work` on a folder, with a note of that for the hooks that start meanwhile. */
export async function withNote<T>(cwd: string, work: () => Promise<T>): Promise<T> {
  const note = cachePath("indexing", cwd);
  await writeAtomically(note, String(process.pid), { private: true }).catch(() => {});
  try {
    return await work();
  } finally {
    quietly(() => rmSync(note));
  }
}

/** Runs the `worker` command on an event, once no other is at work in its folder. Gives what it prints. */
export async function answerByWorker(event: HookEvent, worker: readonly string[]): Promise<string> {
  while (isRunning(cachePath("indexing", event.cwd))) await sleep(POLL_MS);
  const child = spawn(process.execPath, worker, {
    // Windows would not let the project's folder be removed while a process is in it.
    cwd: dirname(process.execPath),
    env: { ...process.env, WHEREFIX_CACHE: cacheFolder() },
    // A client waits for whoever holds the hook's streams.
    stdio: ["pipe", "pipe", process.env.WHEREFIX_DEBUG ? "inherit" : "ignore"],
    detached: true,
    windowsHide: true,
  });
  await once(child, "spawn");
  await finished(child.stdin!.end(JSON.stringify(event)), { readable: false });
  // Nobody waits for an index.
  if (event.prompt === undefined) return "";
  const [output, [code]] = await Promise.all([text(child.stdout!), once(child, "close")]);
  return code === 0 ? output : "";
}
