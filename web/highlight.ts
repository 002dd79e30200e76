import Prism from "prismjs";
// Each adds a language to Prism, after those that it builds on. Markup, CSS and JavaScript come with Prism itself.
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-cpp.js";
import "prismjs/components/prism-csharp.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-java.js";
import "prismjs/components/prism-json.js";
import "prismjs/components/prism-jsx.js";
import "prismjs/components/prism-kotlin.js";
import "prismjs/components/prism-markup-templating.js";
import "prismjs/components/prism-php.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-ruby.js";
import "prismjs/components/prism-rust.js";
import "prismjs/components/prism-typescript.js";
import "prismjs/components/prism-tsx.js";
import { extensionOf, languageOf } from "../src/code/languages.ts";

export type CodeLine = readonly { readonly text: string; readonly kind?: string }[];

/** A larger file, or a longer line, is shown without colours, because finding them would freeze the page. */
const MAX_COLOURED_LENGTH = 500_000;
const MAX_LINE_LENGTH = 2000;

/** A file's lines as tokens. No markup is made, so code can only ever be text. */
export function highlight(source: string, path: string): CodeLine[] {
  const text = source.replaceAll("\r\n", "\n").replace(/\n$/, "");
  const grammar = Prism.languages[languageOf(path, text) ?? extensionOf(path)];
  const isOrdinary =
    text.length <= MAX_COLOURED_LENGTH && text.split("\n").every((line) => line.length <= MAX_LINE_LENGTH);
  const lines: CodeLine[number][][] = [[]];

  function add(stream: Prism.TokenStream, kind?: string): void {
    if (Array.isArray(stream)) for (const token of stream) add(token, kind);
    else if (typeof stream !== "string") add(stream.content, [stream.type, stream.alias ?? []].flat().join(" "));
    else {
      for (const [at, part] of stream.split("\n").entries()) {
        if (at > 0) lines.push([]);
        if (part) lines.at(-1)!.push({ text: part, kind });
      }
    }
  }
  add(typeof grammar === "object" && isOrdinary ? Prism.tokenize(text, grammar) : text);
  return lines;
}
