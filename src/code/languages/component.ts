// The single-file components of Vue, Svelte and Astro: markup with scripts and styles in it.

import type { Span } from "../../text/span.ts";
import { type Embedding, onlySpans } from "../embedding.ts";
import type { Findings } from "../findings.ts";
import { readIndentedMarkup, readMarkup } from "../formats/markup.ts";
import { matchesIn } from "../formats/scan.ts";
import { readIndentedStylesheet, readStylesheet } from "../formats/stylesheet.ts";

/** A `<script>` or `<style>`, or front matter. */
interface Element extends Span {
  readonly content: Span;
  readonly tag: string;
  readonly attributes: string;
}

/** Astro's script for the server. */
const FRONT_MATTER = /^(?<opening>\s*---)(?<script>.*?\n)---/s;
/** A comment, or an opening tag. Its attributes may hold `>`, as `generics="T extends List<Row>"` does. */
const OPENING = /<!--.*?(?:-->|$)|<(?<tag>script|style)(?=[\s>])(?<attributes>(?:"[^"]*"|'[^']*'|[^<>"']){0,500})>/gs;
const NOT_SCRIPT =
  /\btype=["']?(?!module|(?:text|application)\/(?:javascript|typescript|babel|jsx))\w|\blang=["']?coffee/;
/** Vue's options only sort a component's functions, which are all its own. */
const OPTION_GROUPS = new Set(["methods", "computed"]);
/** A name in an attribute's value or between braces. */
const NAME_IN_MARKUP = /(?<=[{="'(:?&|>!,] ?)[A-Za-z_$][\w$]*/g;
const INDENTED_STYLE = /\blang=["']?(?:sass|styl)/;
const INDENTED_MARKUP = /^<template [^>\n]*\blang=["']?(?:pug|jade)/m;

function frontMatterOf(source: string): Element[] {
  const match = FRONT_MATTER.exec(source);
  if (!match) return [];
  const { opening = "", script = "" } = match.groups!;
  const content = { start: opening.length, end: opening.length + script.length };
  return [{ tag: "script", attributes: "", start: 0, end: match[0].length, content }];
}

function elementsOf(source: string): Element[] {
  const elements = frontMatterOf(source);
  OPENING.lastIndex = elements[0]?.end ?? 0;
  for (let match = OPENING.exec(source); match; match = OPENING.exec(source)) {
    const { tag, attributes = "" } = match.groups!;
    if (!tag || attributes.endsWith("/")) continue;
    const closing = source.indexOf(`</${tag}`, OPENING.lastIndex);
    const content = { start: OPENING.lastIndex, end: closing < 0 ? source.length : closing };
    OPENING.lastIndex = Math.min(source.length, content.end + `</${tag}>`.length);
    elements.push({ tag, attributes, start: match.index, end: OPENING.lastIndex, content });
  }
  return elements;
}

/** Markup also calls the script's functions and imports that it only names, as `@click="save"` does. */
function readTemplate(found: Findings, { start, end }: Span, names: ReadonlySet<string>): void {
  const text = found.source.slice(start, end);
  if (!text.trim()) return;
  const span = { start: end - text.trimStart().length, end: start + text.trimEnd().length };
  (INDENTED_MARKUP.test(text) ? readIndentedMarkup : readMarkup)(found, span);
  for (const [[name], at] of matchesIn(found, span, NAME_IN_MARKUP)) if (names.has(name)) found.note("calls", at, name);
}

function readStyle(found: Findings, { content, attributes }: Element): void {
  (INDENTED_STYLE.test(attributes) ? readIndentedStylesheet : readStylesheet)(found, content);
}

export function component(source: string): Embedding {
  const elements = elementsOf(source);
  const scripts = elements.filter(({ tag, attributes }) => tag === "script" && !NOT_SCRIPT.test(attributes));
  // The grammar for TSX reads JavaScript too, but not a cast such as `<Row>value`.
  const grammar = scripts.some(({ attributes }) => /\blang=["']?(?:ts|typescript)\b/.test(attributes))
    ? "typescript"
    : "tsx";
  const markup = [...elements, undefined].map((next, i) => ({
    start: elements[i - 1]?.end ?? 0,
    end: next?.start ?? source.length,
  }));
  const contents = elements.map(({ content }) => content);
  return {
    // The tags around a script would be places by themselves.
    source: onlySpans(
      source,
      [...markup, ...contents].sort((a, b) => a.start - b.start || a.end - b.end),
    ),
    language: scripts.length > 0 ? grammar : undefined,
    code: onlySpans(
      source,
      scripts.map(({ content }) => content),
    ),
    readRest(found) {
      const own = found.definitions.filter(({ kind, name }) => kind !== "scope" || !OPTION_GROUPS.has(name));
      found.definitions.length = 0;
      for (const definition of own) found.definitions.push(definition);
      const functions = own.filter(({ kind }) => kind === "function").map(({ name }) => name);
      const names = new Set([...functions, ...found.imports.map(({ local }) => local)]);
      for (const span of markup) readTemplate(found, span, names);
      for (const element of elements) if (element.tag === "style") readStyle(found, element);
    },
  };
}
