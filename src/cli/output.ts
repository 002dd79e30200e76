import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { printable, toJson } from "../text/printable.ts";

const STANDARD_OUTPUT = 1;

/** Writes a result, and a line end, to standard output. */
export function print(text: string): void {
  write(`${text}\n`);
}

/** Writes all of `text` to standard output, or ends the program. */
export function write(text: string): void {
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
  note(`Cannot write the output (${error.message}). Send it somewhere else.`);
  process.exit(1);
}

export function printJson(value: unknown): void {
  print(toJson(value, 2));
}

/** Writes one line for a person to standard error. */
export function note(message: string): void {
  process.stderr.write(`wherefix: ${printable(message)}\n`);
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) note(`warning: ${warning}`);
}
