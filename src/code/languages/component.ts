// The single-file components of Vue, Svelte and Astro: markup with scripts and styles in it.
import { lastName } from "../../text/names.ts";
import type { Span } from "../../text/span.ts";
import { type Embedding, onlySpans } from "../embedding.ts";
import type { Findings } from "../findings.ts";

/** The content of a `<script>` or `<style>`. */
interface Element extends Span {
  readonly tag: string;
  readonly attributes: string;
}

/** Astro's script for the server. */
const FRONT_MATTER = /^(?<opening>\s*(?:<!--.*?-->\s*)?---)(?<script>.*?)^---/msy;
/** A comment, or an opening tag. Its attributes may hold `>`, as `generics="T extends List<Row>"` does. */
const OPENING = /<!--.*?(?:-->|$)|<(?<tag>script|style)(?=[\s>])(?<attributes>(?:"[^"]*"|'[^']*'|[^<>"']){0,500})>/gs;
const NOT_SCRIPT = /\btype=["']?(?!module|(?:text|application)\/(?:java|type)script)\w|\blang=["']?coffee/;
/** Vue's options only sort a component's functions, which are all its own. */
const OPTION_GROUPS = new Set(["methods", "computed"]);
/** A name in an attribute's value or between braces, or another component's tag. */
const NAME_IN_MARKUP = /(?<=[{="'(:?&|>!,] ?)[A-Za-z_$][\w$]*|(?<=<)[A-Z]\w*/g;

function elementsOf(source: string): Element[] {
  FRONT_MATTER.lastIndex = 0;
  const { opening = "", script = "" } = FRONT_MATTER.exec(source)?.groups ?? {};
  const front = { tag: "script", attributes: "lang=ts", start: opening.length, end: opening.length + script.length };
  const elements = opening ? [front] : [];
  OPENING.lastIndex = front.end;
  for (let match = OPENING.exec(source); match; match = OPENING.exec(source)) {
    const { tag, attributes = "" } = match.groups!;
    if (!tag || attributes.endsWith("/")) continue;
    const start = OPENING.lastIndex;
    const closing = source.indexOf(`</${tag}`, start);
    OPENING.lastIndex = closing < 0 ? source.length : closing;
    elements.push({ tag, attributes, start, end: OPENING.lastIndex });
  }
  return elements;
}

/** Markup calls the script's functions and the components that it imports. */
function readMarkup(markup: Span, names: ReadonlySet<string>, found: Findings): void {
  for (const { 0: name, index } of found.source.slice(markup.start, markup.end).matchAll(NAME_IN_MARKUP)) {
    if (names.has(name)) found.note("calls", markup.start + index, name);
  }
}

export function component(source: string): Embedding {
  const elements = elementsOf(source);
  const scripts = elements.filter(({ tag, attributes }) => tag === "script" && !NOT_SCRIPT.test(attributes));
  const hasJsx = scripts.some(({ attributes }) => /\blang=["']?[jt]sx/.test(attributes));
  return {
    language: hasJsx ? "tsx" : "typescript",
    code: onlySpans(source, scripts),
    readRest(found) {
      const own = found.definitions.filter(({ kind, name }) => kind !== "scope" || !OPTION_GROUPS.has(name));
      found.definitions.splice(0, Infinity, ...own);
      const functions = own.flatMap(({ kind, name }) => (kind === "function" ? lastName(name) : []));
      const names = new Set([...functions, ...found.imports.map(({ local }) => local)]);
      for (let i = 0; i <= elements.length; i++) {
        readMarkup({ start: elements[i - 1]?.end ?? 0, end: elements[i]?.start ?? source.length }, names, found);
      }
    },
  };
}
