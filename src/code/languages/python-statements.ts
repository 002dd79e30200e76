import {
  closesBracket,
  HASH,
  isNameCode,
  isQuote,
  NEWLINE,
  OPEN_PARENTHESIS,
  opensBracket,
  SPACE,
} from "../../text/ascii.ts";
import type { Span } from "../../text/span.ts";

/** A logical line, without the comments and blank lines around it. */
export interface Statement extends Span {
  readonly indent: number;
  /** Whether it leaves a bracket open. */
  readonly unclosed: boolean;
}

export interface Lexed {
  readonly statements: Statement[];
  /** With prefix and quotes; none that is a statement by itself. */
  readonly strings: Span[];
  /** Each ends at a bracket that follows a name, and starts no later than the expression before that. */
  readonly callees: Span[];
  /** Those between statements. */
  readonly comments: (Span & { readonly indent: number })[];
}

const STRING_REST: Readonly<Record<string, RegExp>> = {
  '"': /\\[\s\S]\n?|["\n]/g,
  "'": /\\[\s\S]\n?|['\n]/g,
  '"""': /\\[\s\S]|"""/g,
  "'''": /\\[\s\S]|'''/g,
};
const STRING_PREFIX = /^(?:[rbuft]|[bft]r|r[bft])$/i;
/** No bracket stays open across one of these, so an unclosed one costs a single function. */
const DEFINITION = /[ \t]*(?:def|class|async def) /y;

/** Where the string ends whose quote stands at `start`. An unclosed one ends with its line. */
function stringEnd(source: string, start: number): number {
  const single = source[start]!;
  const quote = source[start + 1] === single && source[start + 2] === single ? single.repeat(3) : single;
  const rest = STRING_REST[quote]!;
  rest.lastIndex = start + quote.length;
  for (let match = rest.exec(source); match; match = rest.exec(source)) {
    if (match[0] === quote) return rest.lastIndex;
    if (match[0] === "\n") return match.index;
  }
  return lineEnd(source, start);
}

function lineEnd(source: string, from: number): number {
  const end = source.indexOf("\n", from);
  return end < 0 ? source.length : end;
}

function prefixStart(source: string, quote: number): number {
  let start = quote;
  while (start > 0 && quote - start < 3 && isNameCode(source.charCodeAt(start - 1))) start--;
  return start < quote && STRING_PREFIX.test(source.slice(start, quote)) ? start : quote;
}

function startsDefinition(source: string, at: number): boolean {
  DEFINITION.lastIndex = at;
  return DEFINITION.test(source);
}

/** Splits Python into logical lines, and finds its strings and calls on the way. */
export function lex(source: string): Lexed {
  const lexed: Lexed = { statements: [], strings: [], callees: [], comments: [] };
  let [start, end, lineStart, indent, depth, afterComment] = [-1, 0, 0, 0, 0, 0];

  for (let at = 0; at <= source.length; at++) {
    const code = at < source.length ? source.charCodeAt(at) : NEWLINE;
    if (code === NEWLINE) {
      lineStart = at + 1;
      const goesOn =
        at < source.length && (depth > 0 ? !startsDefinition(source, lineStart) : source[end - 1] === "\\");
      if (start < 0 || goesOn) continue;
      lexed.statements.push({ start, end, indent, unclosed: depth > 0 });
      if (lexed.strings.at(-1)?.start === start && lexed.strings.at(-1)?.end === end) lexed.strings.pop();
      start = -1;
      depth = 0;
    } else if (code === HASH) {
      afterComment = lineEnd(source, at);
      if (start < 0) lexed.comments.push({ start: at, end: afterComment, indent: at - lineStart });
      at = afterComment - 1;
    } else if (code > SPACE) {
      if (start < 0) {
        start = at;
        indent = at - lineStart;
      }
      if (isQuote(code)) {
        const string = { start: prefixStart(source, at), end: stringEnd(source, at) };
        lexed.strings.push(string);
        at = string.end - 1;
      } else if (opensBracket(code)) {
        if (code === OPEN_PARENTHESIS && isNameCode(source.charCodeAt(at - 1))) {
          lexed.callees.push({ start: Math.max(start, afterComment), end: at });
        }
        depth++;
      } else if (closesBracket(code) && depth > 0) depth--;
      end = at + 1;
    }
  }
  return lexed;
}
