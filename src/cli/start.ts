#!/usr/bin/env node
import { createRequire } from "node:module";
import { type Caller, OWN_USER, stopPrinting } from "./caller.ts";
import { asksForResident, forward } from "./forward.ts";

const load = createRequire(import.meta.url);

async function start(args: readonly string[]): Promise<void> {
  process.stdout.on("error", stopPrinting);
  process.stderr.on("error", () => {});
  const unanswered = asksForResident(args) ? await forward(args) : OWN_USER;
  if (unanswered) await runHere(args, unanswered);
}

async function runHere(args: readonly string[], caller: Caller): Promise<void> {
  const { loadCompiled } = await import("./compiled.ts");
  const keepCompiled = loadCompiled(load.resolve("./core.cjs"));
  const { main }: typeof import("./main.ts") = load("./main.cjs");
  if (!(await main(args, caller))) return;
  // Only a query compiles all that the next one needs.
  await keepCompiled();
  // A native addon, such as the ONNX runtime, may crash unless it is shut down in order.
  if (Object.keys(load.cache).some((file) => file.endsWith(".node"))) return;
  // On Windows, Node 23 and later can crash in `exit` after `fetch` (nodejs/node#56645).
  if (process.platform === "win32") return;
  // Left to itself, Node waits for the compiler's threads and then frees the heap page by page.
  process.stdout.write("", (failure) => {
    // After a failure, the stream's error event decides the exit code.
    if (!failure) process.stderr.write("", () => process.exit());
  });
}

void start(process.argv.slice(2));
