import { excerpt } from "../../text/lines.ts";
import type { Span } from "../../text/span.ts";
import { blockEnds } from "../blocks.ts";
import type { Findings } from "../findings.ts";
import { indentsIn, linesOf, matchesIn, readStrings } from "./scan.ts";

/** A comment, or what hides its brackets and semicolons: a string, an address, an interpolation. Then those marks. */
const TOKEN =
  /(\/\*[\s\S]*?(?:\*\/|$)|\/\/.*)|"[^"\n]{0,999}"|'[^'\n]{0,999}'|url\([^)\n]{0,999}|[#@]\{[^{}\n]{0,99}\}|([{};])/g;
/** A class, an id or a placeholder; what `&` adds to its parent's class; a mixin, a function or an animation. */
const SELECTED = /[.#%]([A-Za-z_][\w-]*)|&([\w-]+)|^@(?:mixin|function|keyframes) ([\w-]+)/g;
const VARIABLE = /^(?:--|[$@])([\w-]+)\s*:/;
const INCLUDED = /^(?:@include |@extend [.%]|[.+])([\w-]+)/;
/** Selectors deeper than this leave out their parents. */
const MAX_DEPTH = 8;

interface Rule {
  readonly start: number;
  /** Its first selector, with those of the rules around it. */
  readonly name: string;
}

function openRule(found: Findings, start: number, head: string, open: readonly Rule[]): Rule {
  const outer = open.length > MAX_DEPTH ? "" : (open.findLast(({ name }) => name[0] !== "@")?.name ?? "");
  for (const [, name, suffix, mixin] of head.matchAll(SELECTED)) {
    found.note("defines", start, name ?? mixin ?? /[\w-]*$/.exec(outer)![0] + suffix);
  }
  const own = head[0] === "@" ? head.replace(/^(@(?:mixin|function) [\w-]+).*/s, "$1") : head.split(",")[0]!;
  const name = own.includes("&") ? own.replace("&", outer) : own[0] === "@" ? own : `${outer} ${own}`;
  return { start, name: excerpt(name) };
}

function readProperty(found: Findings, at: number, text: string): void {
  const variable = VARIABLE.exec(text)?.[1];
  const included = INCLUDED.exec(text)?.[1];
  if (variable) found.note("defines", at, variable);
  if (included) found.note("calls", at, included);
}

/** The rules of CSS, SCSS or Less within a span. */
export function readStylesheet(found: Findings, span: Span): void {
  const open: Rule[] = [];
  let from = span.start;
  found.section({ ...span, kind: "rule", name: "" });
  readStrings(found, span);
  for (const [[token, comment, mark], at] of matchesIn(found, span, TOKEN)) {
    if (!comment && !mark) continue;
    const end = at + token.length;
    const text = found.source.slice(from, at).trimStart();
    const start = at - text.length;
    from = end;
    if (comment) found.comments.push({ start: at, end });
    if (mark === "{") open.push(openRule(found, start, text, open));
    else readProperty(found, start, text);
    const closed = mark === "}" ? open.pop() : undefined;
    if (closed?.name) found.section({ kind: "rule", name: closed.name, start: closed.start, end });
  }
}

/** Sass and Stylus, which have no braces. */
export function readIndentedStylesheet(found: Findings, span: Span): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  const ends = blockEnds(lines, indents);
  const open: (Rule & { last: number })[] = [];
  found.section({ ...span, kind: "rule", name: "" });
  readStrings(found, span);
  for (const [line, head] of linesOf(found, indents)) {
    while (open.length > 0 && open.at(-1)!.last < line) open.pop();
    if (ends[line] === line) {
      readProperty(found, lines.startOf(line), head);
      continue;
    }
    const rule = { ...openRule(found, lines.startOf(line), head, open), last: ends[line]! };
    open.push(rule);
    found.sections.push({ kind: "rule", name: rule.name, first: line, last: rule.last });
  }
}
