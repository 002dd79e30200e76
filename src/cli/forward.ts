// The client's side of --resident. It runs before the program is loaded, and mostly in its place.
import { MAX_REPORT_BYTES } from "../base/limits.ts";
import { askResident, residentSetting } from "../resident/client.ts";
import { type Caller, OWN_USER } from "./caller.ts";

/** The subcommands without the flag. A resident process would decline them, but might keep them waiting first. */
export const NEVER_FORWARDED =
  "backtest serve mcp setup hook repos cache resident action eval mine tune train windows".split(" ");

export function asksForResident(args: readonly string[]): boolean {
  const isAsked = residentSetting() || optionsIn(args).includes("--resident");
  return isAsked && !NEVER_FORWARDED.includes(args.find((word) => word !== "--resident") ?? "");
}

/** The words before `--`. */
export function optionsIn(args: readonly string[]): readonly string[] {
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
}

/** Prints the resident process's answer. If it has none, gives the caller for whom this process must run the command. */
export async function forward(args: readonly string[]): Promise<Caller | undefined> {
  const ask = (input?: Buffer) =>
    askResident({ args, terminals: OWN_USER.terminals(), input }, (text) => OWN_USER.progress().write(text));
  const chunks: Buffer[] = [];
  let outcome = await ask();
  // The input may take minutes to come, as from a test run, and the resident process serves others meanwhile.
  if (outcome.type === "needs-input" && (await readInput(chunks))) {
    outcome = await ask(Buffer.concat(chunks));
  }
  if (outcome.type !== "answered") return { ...OWN_USER, input: () => inputAfter(chunks) };
  for (const printed of outcome.printed) OWN_USER.write(...printed);
  return undefined;
}

/** Whether it could be read to its end. If not, the command meets the same trouble here, and reports it. */
async function readInput(chunks: Buffer[]): Promise<boolean> {
  let size = 0;
  try {
    for await (const chunk of OWN_USER.input()) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_REPORT_BYTES) return false;
    }
    return true;
  } catch {
    return false;
  }
}

async function* inputAfter(read: readonly Buffer[]): AsyncGenerator<Buffer> {
  yield* read;
  yield* OWN_USER.input();
}
