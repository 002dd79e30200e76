// `go test -json` wraps each line of its log in an event, and adds events that print nothing.
import { quietly } from "../../base/errors.ts";
import type { Rewrite } from "../rewrite.ts";

const EVENT = /^\{(?:"(?:Time|ImportPath)":"[^"\n]*",)?"Action":"[\w-]+"[,}].*\n?/gm;

function outputOf(event: string): string {
  const { Output: output, Action: action } = quietly(() => JSON.parse(event)) ?? {};
  if (typeof output === "string") return output;
  return /^(?:start|run|pause|cont|pass|bench|fail|skip|build-fail)$/.test(action) ? "" : event;
}

export function unwrapGoEvents(report: Rewrite): void {
  if (report.text.includes('"Action":"output"')) report.replace(EVENT, ([event]) => outputOf(event));
}
