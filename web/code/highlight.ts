import Prism from "prismjs";
// Each adds a language to Prism, after those that it builds on. Markup, CSS and JavaScript come with Prism itself.
import "prismjs/components/prism-bash.js";
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-cpp.js";
import "prismjs/components/prism-csharp.js";
import "prismjs/components/prism-dart.js";
import "prismjs/components/prism-elixir.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-haskell.js";
import "prismjs/components/prism-java.js";
import "prismjs/components/prism-json.js";
import "prismjs/components/prism-jsx.js";
import "prismjs/components/prism-julia.js";
import "prismjs/components/prism-kotlin.js";
import "prismjs/components/prism-lua.js";
import "prismjs/components/prism-markup-templating.js";
import "prismjs/components/prism-objectivec.js";
import "prismjs/components/prism-ocaml.js";
import "prismjs/components/prism-php.js";
import "prismjs/components/prism-powershell.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-r.js";
import "prismjs/components/prism-ruby.js";
import "prismjs/components/prism-rust.js";
import "prismjs/components/prism-scala.js";
import "prismjs/components/prism-scss.js";
import "prismjs/components/prism-sql.js";
import "prismjs/components/prism-swift.js";
import "prismjs/components/prism-toml.js";
import "prismjs/components/prism-typescript.js";
import "prismjs/components/prism-tsx.js";
import "prismjs/components/prism-yaml.js";
import "prismjs/components/prism-zig.js";
import { extensionOf, type LanguageName, languageOf } from "../../src/code/languages.ts";

export type CodeLine = readonly { readonly text: string; readonly kind?: string }[];

/** A larger file, or a longer line, is shown without colours, because finding them would freeze the page. */
const MAX_COLOURED_LENGTH = 500_000;
const MAX_LINE_LENGTH = 2000;

const COLOURED_AS: Partial<Record<LanguageName, string>> = {
  astro: "markup",
  cython: "python",
  notebook: "python",
  svelte: "markup",
  vue: "markup",
};

/** A file's lines as tokens. No markup is made, so code can only ever be text. */
export function highlight(source: string, path: string): CodeLine[] {
  const text = source.replaceAll("\r\n", "\n").replace(/\n$/, "");
  const language = languageOf(path, text);
  const grammar = Prism.languages[language ? (COLOURED_AS[language] ?? language) : extensionOf(path)];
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
