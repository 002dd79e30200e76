// `go test -json` wraps each line of its log in an event, and adds events that print nothing.
import type { Rewrite } from "../rewrite.ts";

const EVENT = /^\{(?:"(?:Time|ImportPath)":"[^"\n]*",)?"Action":"[\w-]+"[,}].*\n?/gm;

function outputOf(event: string): string {
  try {
    const { Output: output, Action: action } = JSON.parse(event);
    if (typeof output === "string") return output;
    return /^(?:start|run|pause|cont|pass|bench|fail|skip|build-fail)$/.test(action) ? "" : event;
  } catch {
    return event;
  }
}

export function unwrapGoEvents(report: Rewrite): void {
  if (report.text.includes('"Action":"output"')) report.replace(EVENT, ([event]) => outputOf(event));
}
