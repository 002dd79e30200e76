// What the readers of formats share.
import type { Span } from "../../text/span.ts";
import type { Findings } from "../findings.ts";
import { NO_INDENT } from "../line-table.ts";
import { unescaped } from "../literals.ts";

/** Each match of a global pattern within a span, with its offset in the whole source. */
export function* matchesIn({ source }: Findings, { start, end }: Span, pattern: RegExp) {
  for (const match of source.slice(start, end).matchAll(pattern)) yield [match, start + match.index] as const;
}

/** The indents of the lines in a span that are no comments. */
export function indentsIn({ lines, comments }: Findings, span: Span): Int32Array {
  const { first, last } = lines.rangeOf(span);
  const indents = lines.indents
    .slice()
    .fill(NO_INDENT, 0, first)
    .fill(NO_INDENT, last + 1);
  for (const comment of comments) {
    const range = lines.rangeOf(comment);
    indents.fill(NO_INDENT, range.first, range.last + 1);
  }
  return indents;
}

/** The lines that have an indent, each with its beginning. */
export function* linesOf({ lines }: Findings, indents: Int32Array) {
  for (let line = 1; line <= lines.count; line++) {
    if (indents[line] !== NO_INDENT) yield [line, lines.head(line)] as const;
  }
}

/** Roughly; Unicode's own class takes milliseconds to compile. */
export const LETTER = /[A-Za-z\xc0-\uffff]/;

/** A quote after a letter is an apostrophe or a prime. */
const STRING = /(?<!\\)"((?:[^"\\\n]|\\.){0,1000})"|(?<![\w\\])'((?:[^'\\\n]|\\.){0,1000})'/g;
const CALL = /(?<![\w$])(?!(?:if|for|while|switch|return|catch|function|and|or|not|in)\()[A-Za-z_]\w*\(/g;

export function readStrings(found: Findings, span: Span): void {
  for (const [match, at] of matchesIn(found, span, STRING))
    found.note("literals", at, unescaped(match[1] ?? match[2]!));
}

/** The strings and calls of code in any language. */
export function readExpressions(found: Findings, span: Span): void {
  readStrings(found, span);
  for (const [match, at] of matchesIn(found, span, CALL)) found.call(span.start, at + match[0].length - 1);
}
