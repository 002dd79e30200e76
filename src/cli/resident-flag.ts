import { statSync } from "node:fs";
import type { Command } from "commander";
import { quietly } from "../base/errors.ts";
import { isGitUrl } from "../repository/clone.ts";

export function addResidentFlag(command: Command): Command {
  return command.option("--resident", "answer from a process that stays, which is quicker");
}

/** Flags with which a command waits for others for most of its time. It would gain little, and hold up every client. */
const WAITING = ["batch", "llm", "llmUrl", "encoderUrl", "searchUrl"];
/** Paths that lead each process to a stream of its own. */
const OWN_STREAM = /^\/(?:dev\/(?:fd\/|std|tty)|proc\/(?:thread-)?self\/)/;

/** A pipe can be read only once, and git may ask for a password at the terminal. */
function needsOwnProcess(value: unknown): boolean {
  if (typeof value !== "string") return false;
  const isUrl = isGitUrl(value) && !/\s/.test(value);
  return (
    isUrl || OWN_STREAM.test(value) || quietly(() => statSync(value, { throwIfNoEntry: false })?.isFIFO()) === true
  );
}

/** Whether a parsed command can run in a resident process. */
export function suitsResident(command: Command): boolean {
  const flags = command.opts();
  const isOffered = flags.forwarded || command.options.some(({ long }) => long === "--resident");
  if (!isOffered || WAITING.some((name) => flags[name])) return false;
  return ![...command.args, ...Object.values(flags).flat()].some(needsOwnProcess);
}
