// HTML, XML and the template languages. Tags are only paired, so a fragment or a broken page is read as well.
import { excerpt } from "../../text/lines.ts";
import type { Span } from "../../text/span.ts";
import { blockEnds } from "../blocks.ts";
import { commentsIn, MARKUP_COMMENTS, SLASH_COMMENTS } from "../comments.ts";
import type { Findings } from "../findings.ts";
import type { StretchKind } from "../outline.ts";
import { indentsIn, LETTER, linesOf, matchesIn, readExpressions } from "./scan.ts";
import { readDefinitions } from "./source.ts";
import { readStylesheet } from "./stylesheet.ts";

/** A comment or a tag. A value in quotes may hold `>`. */
const TAG = /<!--[\s\S]*?(?:-->|$)|<(\/?)([A-Za-z][\w:.-]*)((?:[^<>"']|"[^"]{0,999}"|'[^']{0,999}'){0,999})>/g;
const ATTRIBUTE = /(?<![\w:.@-])([\w:.@-]+)=(?:"([^"]*)"|'([^']*)')/g;
const NAMING_ATTRIBUTE = /^(?:\w+:)?(?:id|name|key)$/i;
const EMPTY_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** An end tag closes at most this many that were left open. */
const MAX_UNCLOSED = 8;

/** A template's code, in the marks of Jinja and its kin, ERB, PHP and Smarty. */
const CODE = /\{\{(?!\{\{).{0,400}?\}\}|\{%.{0,400}?%\}|<%.{0,400}?%>|<\?.{0,400}?\?>|\$?\{[^{}\n]{1,200}\}/g;

/** Each opens a named part of a template, which is its first group, or else ends one. */
const PARTS = [
  // Jinja, Django, Twig and Liquid; Jinja for LaTeX has other marks.
  /(?:\{%|\(\(\*)[-+~]?\s*(?:(?:block|macro|partialdef|capture)\s+([\w.-]+)|end(?:block|macro|partialdef|capture)\b)/g,
  // Blade, whose section with a second argument has no end.
  /@(?:section|push|slot)\(\s*["']([\w.-]+)["']\s*\)|@(?:endsection|stop|show|endpush|endslot)\b/g,
  // Mako, FreeMarker and Smarty.
  /(?:<%(?:def|block) name=|<#(?:macro|function) |\{(?:block|function) (?:name=)?)["']?([\w.-]+)|(?:<\/[%#]|\{\/)(?:def|block|macro|function)\b/g,
  // Handlebars.
  /\{\{~?(?:#\*inline\s+"([\w./-]+)"|\/inline)/g,
];
/** In Go's templates one `end` closes all of these. */
const GO_ACTION = /\{\{-?\s*(?:(?:define|block)\s+"([^"\n]{1,99})"|(if|range|with)\b|end\b)/g;
/** These end as their indentation does: Razor's sections, and Rails's. */
const INDENTED_PART = /^(?:@section (\w+)|@(code|functions)\b|<%-? content_for[ (]:(\w+)\)? do)/;
/** A shorter part is no more than a hook. */
const MIN_PART_LINES = 3;

function notePart(found: Findings, name: string, span: Span): void {
  const { first, last } = found.lines.rangeOf(span);
  found.note("defines", span.start, name);
  found.sections.push({ kind: "block", name, first, last, alone: last - first + 1 >= MIN_PART_LINES });
}

function readParts(found: Findings, span: Span): void {
  for (const pattern of [...PARTS, GO_ACTION]) {
    const open: { name: string | undefined; start: number }[] = [];
    for (const [[text, name, unnamed], at] of matchesIn(found, span, pattern)) {
      const closed = name || unnamed ? void open.push({ name, start: at }) : open.pop();
      if (closed?.name) notePart(found, closed.name, { start: closed.start, end: at + text.length });
    }
  }
  if (!/@section |@code|@functions|content_for/.test(found.source)) return;
  const indents = indentsIn(found, span);
  const ends = blockEnds(found.lines, indents);
  for (const [line, head] of linesOf(found, indents)) {
    const name = INDENTED_PART.exec(head)?.slice(1).find(Boolean);
    if (name) notePart(found, name, found.lines.spanOf(line, ends[line]!));
  }
}

/** Notes what the page shows between two tags, line by line, with `{}` for the template's code. */
function readText(found: Findings, span: Span): void {
  for (const [[text], at] of matchesIn(found, span, /\S.*/g)) {
    const shown = text.replace(CODE, "{}");
    if (LETTER.test(shown)) found.note("literals", at, shown);
  }
}

/** Returns a name for the element, such as `form#login` or `div.card`. */
function readAttributes(found: Findings, tag: string, attributes: string, offset: number): string {
  let [id, firstClass] = ["", ""];
  for (const { 1: key, 2: double, 3: single, index } of attributes.matchAll(ATTRIBUTE)) {
    const value = (double ?? single!).replace(CODE, "{}");
    const values = key === "class" ? (value.match(/[\w-]+/g) ?? []) : [value];
    for (const one of values) found.note("literals", offset + index, one);
    if (key === "class") firstClass = values[0] ?? "";
    if (!NAMING_ATTRIBUTE.test(key!) || !/^[\w.-]+$/.test(value)) continue;
    found.note("defines", offset + index, value);
    id ||= value;
  }
  return excerpt(id ? `${tag}#${id}` : firstClass ? `${tag}.${firstClass}` : tag);
}

function readScript(found: Findings, span: Span): void {
  for (const comment of commentsIn(found.source, SLASH_COMMENTS, span)) found.comments.push(comment);
  readDefinitions(found, span);
}

function readElements(found: Findings, span: Span, kind: StretchKind): void {
  const isPage = kind === "block";
  const open: { tag: string; name: string; start: number }[] = [];
  let textStart = span.start;
  for (const [[whole, slash, tag, attributes = ""], at] of matchesIn(found, span, TAG)) {
    const end = at + whole.length;
    const around = open.at(-1)?.tag ?? "";
    const isEmbedded = isPage && (around === "script" || around === "style");
    if (isEmbedded && !(slash && tag === around)) continue;
    const read = !isEmbedded ? readText : around === "style" ? readStylesheet : readScript;
    read(found, { start: textStart, end: at });
    textStart = end;
    if (!tag) continue;
    if (slash) {
      const depth = open
        .slice(-MAX_UNCLOSED)
        .reverse()
        .findIndex((element) => element.tag === tag);
      const [closed] = open.splice(open.length - depth - 1);
      if (closed) found.section({ kind, name: closed.name, start: closed.start, end });
      if (closed && !isPage && closed.tag === around) found.note("defines", closed.start, tag);
      continue;
    }
    const name = readAttributes(found, tag, attributes, end - 1 - attributes.length);
    // A component is written like a class.
    if (isPage && /^[A-Z][a-z]/.test(tag)) found.note("calls", at, tag);
    if (attributes.endsWith("/") || (isPage && EMPTY_ELEMENT.test(tag))) found.section({ kind, name, start: at, end });
    else open.push({ tag, name, start: at });
  }
  readText(found, { start: textStart, end: span.end });
}

/** The elements, and the named blocks and macros, of a page or a template within a span. */
export function readMarkup(found: Findings, span: Span): void {
  for (const comment of commentsIn(found.source, MARKUP_COMMENTS, span)) found.comments.push(comment);
  found.section({ ...span, kind: "block", name: "" });
  readParts(found, span);
  readElements(found, span, "block");
  for (const [[code], start] of matchesIn(found, span, CODE)) {
    readExpressions(found, { start, end: start + code.length });
  }
}

/** Configuration in XML. */
export function readXml(found: Findings, span: Span): void {
  found.section({ ...span, kind: "key", name: "" });
  readElements(found, span, "key");
}

/** Markup that nests by indentation, such as QML, Pug and Haml. */
export function readIndentedMarkup(found: Findings, span: Span): void {
  const { lines } = found;
  const indents = indentsIn(found, span);
  const ends = blockEnds(lines, indents);
  found.section({ ...span, kind: "block", name: "" });
  readDefinitions(found, span);
  for (const [line, head] of linesOf(found, indents)) {
    const declared = /^(?:id:|(?:\w+ )?property \S+|signal|mixin|block) +([\w-]+)/.exec(head)?.[1];
    if (declared) found.note("defines", lines.startOf(line), declared);
    if (ends[line] === line) continue;
    const id = /^id: *(\w+)/.exec(lines.head(line + 1))?.[1];
    const name = declared ?? /^[\w%.#-]+/.exec(head)?.[0];
    if (name) found.sections.push({ kind: "block", name: id ? `${name}#${id}` : name, first: line, last: ends[line]! });
  }
}
