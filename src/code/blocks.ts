import { type LineTable, NO_INDENT } from "./line-table.ts";

/** Starts a line that ends a block, and is indented like the block's head. */
export const CLOSER =
  /^(?:[)\]}]|<\/|\/?>|(?:end(?:\s?(?:fu\w*|def|if|for\w*|while|macro|sub\w*|module|class|program|task))?|fi|done|esac)\b(?!\s*[:=.]))/i;

/**
 * By line, the last line of the block that it heads: the lines below that are indented further, with their brackets.
 * That holds in every language as people write it, and needs no grammar. Lines with `NO_INDENT` are passed over.
 */
export function blockEnds(lines: LineTable, indents: Int32Array): Int32Array {
  const ends = new Int32Array(indents.length);
  const open: number[] = [];
  let above = 0;
  for (let line = 1; line <= lines.count; line++) {
    const indent = indents[line]!;
    if (indent === NO_INDENT) continue;
    while (open.length > 0 && indents[open.at(-1)!]! > indent) ends[open.pop()!] = above;
    const isLevel = open.length > 0 && indents[open.at(-1)!] === indent;
    if (isLevel && continues(lines, line, above)) {
      ends[line] = line;
    } else {
      if (isLevel) ends[open.pop()!] = above;
      open.push(line);
    }
    above = line;
  }
  for (const line of open) ends[line] = above;
  return ends;
}

function continues(lines: LineTable, line: number, above: number): boolean {
  const head = lines.head(line);
  return head[0] === "{" || head === "begin" ? !/[,;}]$/.test(lines.head(above)) : CLOSER.test(head);
}
