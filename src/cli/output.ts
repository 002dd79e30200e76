import { toJson } from "../text/printable.ts";
import { caller, noteLine } from "./caller.ts";

/** Writes a result, and a line end, to standard output. */
export function print(text: string): void {
  write(`${text}\n`);
}

export function write(text: string): void {
  caller().write("output", text);
}

export function printJson(value: unknown): void {
  print(toJson(value, 2));
}

/** Writes one line for a person to standard error. */
export function note(message: string): void {
  caller().write("errors", noteLine(message));
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) note(`warning: ${warning}`);
}
