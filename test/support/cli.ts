import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** The built program: run `npm run build` after a change. */
export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

interface Options {
  cwd?: string;
  env?: Record<string, string>;
}

export function startCli(args: string[], { cwd, env }: Options = {}): ChildProcessWithoutNullStreams {
  const plain = { FORCE_COLOR: undefined, NO_COLOR: undefined, FORCE_HYPERLINK: undefined };
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...plain, ...env } });
  // The program may end without reading all its input.
  child.stdin.on("error", () => {});
  return child;
}

/** Runs the program to its end. It does not block, so a server in the test's process can answer it. */
export async function runCli(
  args: string[],
  { input = "", ...options }: Options & { input?: string | Uint8Array } = {},
) {
  const child = startCli(args, options);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

/** Starts the program, and kills it as soon as it has got so far. */
export async function killWhen(args: string[], options: Options, hasGotSoFar: () => boolean): Promise<void> {
  const child = startCli(args, options);
  const closed = once(child, "close");
  while (child.exitCode === null && !hasGotSoFar()) await sleep(5);
  child.kill("SIGKILL");
  await closed;
}
