import { type Block, type Line, punch } from "../lines.ts";
import { html, skipComments } from "./html.ts";
import { jira } from "./jira.ts";
import { markdown } from "./markdown.ts";
import type { Markup } from "./markup.ts";
import { wiki } from "./wiki.ts";

export const MARKUPS: readonly Markup[] = [markdown, jira, html, wiki];

/** Puts lines into their fenced blocks, and marks the fences and HTML comments as noise. */
export function markBlocks(lines: readonly Line[]): void {
  let open: { block: Block; closing: RegExp } | undefined;
  const lastCommentEnd = lines.findLastIndex(({ text }) => text.includes("-->"));
  let inComment = false;
  for (const [index, line] of lines.entries()) {
    if (open) {
      line.block = open.block;
      const fence = open.closing.exec(line.text);
      if (fence) {
        punch(line, fence.index, fence.index + fence[0].length);
        open = undefined;
      }
    } else {
      if (index <= lastCommentEnd) inComment = skipComments(line, inComment);
      for (const markup of MARKUPS) {
        const fence = markup.fence(line.text);
        if (!fence) continue;
        open = { block: { language: fence.language.toLowerCase() }, closing: fence.closing };
        if (fence.start === 0) line.block = open.block;
        punch(line, fence.start, fence.end);
        break;
      }
    }
    if (line.holes.length > 0 && !line.text.trim()) line.kind = "noise";
  }
}
