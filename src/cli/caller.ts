// Whom a command runs for: the user of this process, or in a resident process a client.
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { isatty } from "node:tty";
import type { RunControl } from "../base/progress.ts";
import type { Localizer } from "../localize/localizer.ts";
import type { Source } from "../localize/source.ts";
import type { OutputStream, Terminals } from "../resident/protocol.ts";
import { printable } from "../text/printable.ts";

export type LocalizerWork<T> = (localizer: Localizer, control: RunControl) => Promise<T>;

export interface Caller {
  terminals(): Terminals;
  input(): AsyncIterable<Buffer>;
  write(stream: OutputStream, text: string | Buffer): void;
  /** Standard error, for what must be seen at once. */
  progress(): NodeJS.WritableStream;
  /** Runs `work` on a repository that stays open. */
  lend?<T>(source: Source, control: RunControl, work: LocalizerWork<T>): Promise<T>;
}

const STANDARD_OUTPUT = 1;

const terminalAt = ({ isTTY, columns }: NodeJS.WriteStream) => (isTTY ? { columns } : undefined);

export const OWN_USER: Caller = {
  terminals: () => ({ input: isatty(0), output: terminalAt(process.stdout), errors: terminalAt(process.stderr) }),
  input: () => process.stdin,
  write: (stream, text) => (stream === "output" ? writeOutput(text) : process.stderr.write(text)),
  progress: () => process.stderr,
};

/** Writes all of `text`, or ends the program. */
function writeOutput(text: string | Buffer): void {
  try {
    // Pipes and terminals are sockets. Node's stream to anything else takes a short write for a whole one.
    if (process.stdout instanceof Socket) process.stdout.write(text);
    else writeFileSync(STANDARD_OUTPUT, text);
  } catch (error) {
    stopPrinting(error as NodeJS.ErrnoException);
  }
}

/** A reader that leaves early, such as `head`, got what it wanted. Windows may report that as `EOF`. */
export function stopPrinting(error: NodeJS.ErrnoException): never {
  if (error.code === "EPIPE" || error.code === "EOF") process.exit(0);
  process.stderr.write(noteLine(`Cannot write the output (${error.message}). Send it somewhere else.`));
  process.exit(1);
}

export const noteLine = (message: string) => `wherefix: ${printable(message)}\n`;

let current = OWN_USER;

export const caller = () => current;

/** Calls must not overlap. */
export async function actingFor<T>(given: Caller, work: () => Promise<T>): Promise<T> {
  current = given;
  try {
    return await work();
  } finally {
    current = OWN_USER;
  }
}
