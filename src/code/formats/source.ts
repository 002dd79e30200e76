// Named definitions in a language that has no grammar here, by the shapes that most languages share.
import type { Span } from "../../text/span.ts";
import { blockEnds } from "../blocks.ts";
import type { Definition, Findings } from "../findings.ts";
import { NO_INDENT } from "../line-table.ts";
import { indentsIn, linesOf, readExpressions } from "./scan.ts";

const NAME = /[A-Za-z_][\w.:#'-]*[!?]?/.source;
const shape = (pattern: string, flags = "") => new RegExp(pattern.replace("NAME", `(${NAME})`), flags);

/** The first group of each is the name. */
const FUNCTIONS = [
  // After a keyword, which modifiers or a type may precede.
  shape(
    String.raw`^(?!end\b)(?:[\w@*=()]+ +){0,4}?(?:fu(?:nc?|nction)?[!*]?|def[p!]?|defmacro|fn|sub|proc|procedure|subroutine|macro|method|rpc) +(?:<\w+>)?NAME(?= *(?:[({[<:;,]|$|is\b|do\b|=(?!=)))`,
    "i",
  ),
  // Lisps, and CMake.
  shape(String.raw`^\((?:cl-)?(?:def(?:un|n-?|macro|method|generic|subst) +|define +\()NAME`),
  shape(String.raw`^(?:function|macro) *\( *NAME`, "i"),
  // R, Lua, JavaScript and CoffeeScript give a function to a name.
  shape(String.raw`^(?:\w+ +)?NAME *(?:<-|=|:) *(?:async +)?(?:function\b|\([^()]*\) *[-=]>)`),
  // Objective-C.
  shape(String.raw`^[-+] *\([^()]*\) *(\w+)`),
];
/** These count only at the margin: the bindings of ML, and the clauses of Erlang. */
const AT_MARGIN = [/^(?:let|and) +(?:rec +)?([a-z_][\w']*) +[^=:\s]/, /^([a-z]\w*)\(.*->/];
/** In Haskell and its kin, any other name at the margin starts a function's signature or one of its equations. */
export const EQUATION =
  /^(?!(?:module|import|data|type|newtype|class|instance|deriving|infix[lr]?|foreign|port|where)\b)([a-z_][\w']*)(?= +[^= ]|$)/;
/** C and its kin, and the shells: a type or none, the name, and parameters. A brace must follow. */
const BEFORE_BRACE = /^((?:[\w<>[\],.?@:]+[ *&]+){0,6})([A-Za-z_][\w:.-]*) *\(/;
const CONTROL =
  /^(?:if|else|elseif|for|foreach|while|until|switch|catch|return|new|with|when|match|throw|try|synchronized)\b/;
const TYPE = shape(
  "^(?:[a-z]+ +){0,3}?(?:class|struct|interface|trait|enum|object|protocol|extension|contract|message|service|@implementation) +(?=[A-Z])NAME",
);
const ANNOTATION = /^(?:@[\w.]+(?:\(.*\))?|\[<?[A-Z].*\]|-spec .*\.)$/;
/** Ends a function whose body is not indented. */
const END = /^end ?(?:fu|def|sub|macro|proc)/i;
/** Parameters are not followed over more lines than this. */
const MAX_HEAD_LINES = 6;

const nameBy = (shapes: readonly RegExp[], head: string) => shapes.find((one) => one.test(head))?.exec(head)?.[1];

function nameBeforeBrace({ lines }: Findings, line: number, head: string): string | undefined {
  const [, type, name] = BEFORE_BRACE.exec(head) ?? [];
  if (!name || CONTROL.test(head)) return undefined;
  let text = head;
  for (let next = line + 1; next < line + MAX_HEAD_LINES && !/[{;]/.test(text); next++) text += lines.head(next);
  // Without a type, it could as well be a call that takes a block, unless its parameters are plain.
  return (type ? /^[^(]*\((?:[^(){};]|\([^()]*\))*\)[\w\s,.()]*\{/ : /^[^(]*\([\w ,]*\) *\{/).test(text)
    ? name
    : undefined;
}

function definitionAt(
  found: Findings,
  line: number,
  head: string,
  atMargin: readonly RegExp[],
): Definition | undefined {
  const type = TYPE.exec(head)?.[1];
  const written =
    type ??
    nameBy(FUNCTIONS, head) ??
    (found.lines.indents[line] === 0 ? nameBy(atMargin, head) : undefined) ??
    nameBeforeBrace(found, line, head);
  // Vim script gives a name's scope in one letter.
  const steps = written
    ?.replace(/^[a-z]:/, "")
    .split(/[.:#]+/)
    .filter(Boolean);
  return steps?.length
    ? { kind: type ? "class" : "function", name: steps.at(-1)!, owners: steps.slice(-2, -1) }
    : undefined;
}

/** The functions and types within a span, and its strings and calls. Its comments must have been noted. */
export function readDefinitions(found: Findings, span: Span, atMargin = AT_MARGIN): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  // Preprocessors' lines stand at the margin wherever they are.
  for (const [line, head] of linesOf(found, indents)) if (/^#\s*(?:if|el|endif)/.test(head)) indents[line] = NO_INDENT;
  const ends = blockEnds(lines, indents);
  /** The last function that lay in no other. */
  let outer: { name: string; last: number; placed: { end: number } } | undefined;
  let above = 0;

  for (const [line, head] of linesOf(found, indents)) {
    const last = ends[line]!;
    const isOutside = !outer || outer.last < line;
    // The equations of one function follow each other, and its signature.
    const goesOn = outer?.last === above && indents[line] === 0 && nameBy(atMargin, head) === outer.name;
    const isLateEnd = outer && END.test(head) && !END.test(lines.head(outer.last));
    above = line;
    if (outer && isOutside && (goesOn || isLateEnd)) {
      outer.last = last;
      outer.placed.end = lines.spanOf(last, last).end;
      readExpressions(found, lines.spanOf(line, line));
      continue;
    }
    const definition = definitionAt(found, line, head, atMargin);
    if (!definition || last === line) readExpressions(found, lines.spanOf(line, line));
    if (!definition) continue;
    let first = line;
    while (first > 1 && ANNOTATION.test(lines.head(first - 1))) first--;
    const placed = { ...definition, ...lines.spanOf(first, last) };
    found.definitions.push(placed);
    if (isOutside && definition.kind === "function") outer = { name: definition.name, last, placed };
  }
}
