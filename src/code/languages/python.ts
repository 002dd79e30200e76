// Python's blocks are plain from its indentation, so it is read without a grammar, which would take far longer.
import type { Span } from "../../text/span.ts";
import { type Conventions, type Definition, type Extent, Findings } from "../findings.ts";
import { unquoted } from "../literals.ts";
import { readImports } from "./python-imports.ts";
import { type Lexed, lex, type Statement } from "./python-statements.ts";

const CONVENTIONS: Conventions = {
  receivers: { self: "self", cls: "self" },
  joiner: /^[\s\\]*(?:\+[\s\\]*(?:([\w.()[\]]+)\s*\+\s*)?)?$/,
};

const HEAD = /(?:(?:async\s+)?def|(class))\b[\s\\]*([\w\x80-\uffff]+)/y;
/** What matters in a class's head: a string or a comment, which is passed over, or a mark. */
const HEAD_TOKEN = /"[^"\n]*"|'[^'\n]*'|#.*|[()[\]{},:=]/g;
/** An escaped brace, or a field of an f-string, which may have fields in its format. */
const FIELD = /\{\{|\{(?:[^{}]|\{[^{}]{0,80}\}){1,200}\}/g;
const NO_CALL =
  /(?:\b(?:def|class)\s+[^\s(]+|(?<![\w.])(?:if|elif|while|in|not|and|or|is|return|yield|assert|except|with|del|else|raise|await|lambda|for))$/;

/** A class or function whose end is not known yet. */
interface OpenBlock extends Definition {
  readonly start: number;
  readonly indent: number;
  /** It lies in a function. */
  readonly isLocal: boolean;
  bodyIndent: number | undefined;
}

/** The last names of the arguments that follow a class's name, other than keyword arguments. */
function basesIn(code: string, { start, end }: Span, found: Findings): string[] {
  const bases: Extent[] = [];
  const open: string[] = [];
  let [startIndex, isKeyword] = [start, false];
  for (const { 0: token, index } of code.slice(start, end).matchAll(HEAD_TOKEN)) {
    if (token === ":" && open.length === 0) break;
    const isAmongArguments = open.length === 1 && open[0] === "(";
    if (isAmongArguments && token === "=") isKeyword = true;
    const endsArgument = isAmongArguments && /^[,)#]/.test(token);
    if (endsArgument && !isKeyword) bases.push({ startIndex, endIndex: start + index });
    if (endsArgument || open.length === 0) [startIndex, isKeyword] = [start + index + token.length, false];
    if ("([{".includes(token)) open.push(token);
    else if (")]}".includes(token)) open.pop();
  }
  return found.lastNames(bases);
}

/** Notes the classes and functions, and returns the statements that lie outside all functions and those inside one. */
function readBlocks(code: string, { statements, comments }: Lexed, found: Findings): Statement[][] {
  const [outside, inside]: [Statement[], Statement[]] = [[], []];
  const open: OpenBlock[] = [];
  let decorated: number | undefined;
  let end = 0;
  let nextComment = 0;

  /** A block keeps the comments after its last statement that are indented as its body is. */
  function close({ kind, name, bases, start, isLocal, bodyIndent = Infinity }: OpenBlock, limit: number): void {
    while (nextComment < comments.length && comments[nextComment]!.start < end) nextComment++;
    for (; !isLocal && nextComment < comments.length; nextComment++) {
      const comment = comments[nextComment]!;
      if (comment.start > limit || comment.indent < bodyIndent) break;
      end = comment.end;
    }
    found.definitions.push({ kind, name, bases, start, end });
  }

  for (const statement of statements) {
    const { start, indent } = statement;
    while (open.length > 0 && open.at(-1)!.indent >= indent) close(open.pop()!, start);
    const outer = open.at(-1);
    if (outer) outer.bodyIndent ??= indent;
    const isLocal = outer !== undefined && (outer.isLocal || outer.kind === "function");
    (isLocal ? inside : outside).push(statement);
    HEAD.lastIndex = start;
    const head = statement.unclosed ? null : HEAD.exec(code);
    if (head) {
      const kind = head[1] ? "class" : "function";
      const bases = head[1] ? basesIn(code, { start: HEAD.lastIndex, end: statement.end }, found) : undefined;
      open.push({ kind, name: head[2]!, bases, start: decorated ?? start, indent, isLocal, bodyIndent: undefined });
    }
    decorated = code[start] === "@" ? (decorated ?? start) : undefined;
    end = statement.end;
  }
  while (open.length > 0) close(open.pop()!, code.length);
  return [outside, inside];
}

function noteTokens({ strings, callees }: Lexed, found: Findings): void {
  const { source } = found;
  for (const { start, end } of callees) {
    const head = end - start < 100 && "acd".includes(source[start]!) ? start : Math.max(start, end - 8);
    if (!NO_CALL.test(source.slice(head, end))) found.call(start, end);
  }
  for (const { start, end } of strings) {
    const text = source.slice(start, end);
    const value = unquoted(
      /^r?[ft]/i.test(text) ? text.replace(FIELD, (field) => (field === "{{" ? field : "{}")) : text,
    );
    found.literal({ startIndex: start, endIndex: end }, value);
  }
}

/** Reads `code`, which is `source` or its part in Python. */
export function readPython(source: string, code: string): Findings {
  const found = new Findings(source, code, CONVENTIONS);
  const lexed = lex(code);
  for (const statements of readBlocks(code, lexed, found)) {
    for (const statement of statements) if (!statement.unclosed) readImports(code, statement, found);
  }
  noteTokens(lexed, found);
  for (const comment of lexed.comments) found.comments.push(comment);
  return found;
}
