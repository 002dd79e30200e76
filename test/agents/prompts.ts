import { readFileSync } from "node:fs";

/** Model-written and model-labelled: a line starts with + for a report, and with - for any other prompt. */
export function readPrompts(file: string | URL): { isReport: boolean; prompt: string }[] {
  const lines = readFileSync(file, "utf8").trim().split(/\r?\n/);
  return lines.map((line) => ({ isReport: line.startsWith("+"), prompt: line.slice(2).replaceAll("\\n", "\n") }));
}
