import type { Result } from "../localize/result.ts";
import { printable } from "../text/printable.ts";
import { openingLine, singleList, summary } from "./hit.ts";
import { type PathContext, shownPath } from "./location.ts";

/** One `path:line:column: message` a hit, as compilers write and editors read. */
export function formatQuickfix(result: Result, checkout?: PathContext): string {
  return singleList(result)
    .map((hit) => `${shownPath(hit.path, checkout)}:${openingLine(hit) ?? 1}:1: ${message(summary(hit, 1))}`)
    .join("\n");
}

/** Vim tries `"file" … 12: text` before all else, so a quoted word in a reason could pass for the file. */
function message(text: string): string {
  return printable(text).replaceAll('"', "'");
}
