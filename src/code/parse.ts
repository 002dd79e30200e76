import { createRequire } from "node:module";
import { Language, Parser, type Range } from "web-tree-sitter";
import { WherefixError } from "../base/errors.ts";
import { workLimit } from "../base/work-limit.ts";
import type { Span } from "../text/span.ts";
import { Findings } from "./findings.ts";
import { c, cpp } from "./languages/c.ts";
import { csharp } from "./languages/csharp.ts";
import { go } from "./languages/go.ts";
import { java } from "./languages/java.ts";
import { javascript } from "./languages/javascript.ts";
import { kotlin } from "./languages/kotlin.ts";
import { php } from "./languages/php.ts";
import { python } from "./languages/python.ts";
import { ruby } from "./languages/ruby.ts";
import { rust } from "./languages/rust.ts";
import type { LanguageName } from "./languages.ts";
import type { Outline } from "./outline.ts";
import type { Syntax } from "./syntax.ts";
import { assemble } from "./units.ts";

/** Ten times what the largest allowed file needs. Some inputs take a grammar quadratic time. */
const DEADLINE_MS = 10_000;
/** How deep macro blocks are read inside each other. */
const MAX_DEPTH = 4;

const SYNTAXES: Readonly<Record<LanguageName, Syntax>> = {
  c,
  cpp,
  csharp,
  go,
  java,
  javascript,
  kotlin,
  php,
  python,
  ruby,
  rust,
  tsx: javascript,
  typescript: javascript,
};

let runtime: Promise<void> | undefined;
const parsers: Partial<Record<LanguageName, Promise<Parser>>> = {};

async function loadParser(language: LanguageName): Promise<Parser> {
  try {
    runtime ??= Parser.init();
    await runtime;
    const grammar = await Language.load(createRequire(import.meta.url).resolve(`#grammars/${language}.wasm`));
    return new Parser().setLanguage(grammar);
  } catch (cause) {
    delete parsers[language];
    throw new WherefixError("internal", `Cannot load the ${language} grammar. Install wherefix again.`, { cause });
  }
}

export function parserOf(language: LanguageName): Promise<Parser> {
  parsers[language] ??= loadParser(language);
  return parsers[language];
}

/** Only offsets are read from a tree, so any positions will do that rise with them. */
function rangeOf({ start, end }: Span): Range {
  const [startPosition, endPosition] = [
    { row: start, column: 0 },
    { row: end, column: 0 },
  ];
  return { startIndex: start, endIndex: end, startPosition, endPosition };
}

/** Splits a file into units. A syntax error costs at most the units near it; a file that takes too long is refused. */
export async function outlineOf(source: string, language: LanguageName, deadlineMs = DEADLINE_MS): Promise<Outline> {
  const parser = await parserOf(language);
  const syntax = SYNTAXES[language];
  const skeleton = syntax.skeleton?.(source);
  const prepared = syntax.prepare?.(skeleton?.text ?? source) ?? source;
  const isOverdue = workLimit(deadlineMs);
  let depth = 0;

  const read = (spans?: readonly Span[], text = prepared): void => {
    if (depth >= MAX_DEPTH) return;
    const includedRanges = spans?.filter(({ start, end }) => end > start).map(rangeOf);
    if (includedRanges?.length === 0) return;
    // Left to itself, the parser copies 5,000 characters at the start of each span.
    const input = spans ? (at: number) => text.slice(at, at + 200) : text;
    const tree = parser.parse(input, null, { includedRanges, progressCallback: isOverdue });
    if (!tree) {
      parser.reset();
      throw new WherefixError("too-large", `Parsing took over ${deadlineMs / 1000} s. Leave it out with --exclude.`);
    }
    depth++;
    try {
      for (const node of tree.rootNode.descendantsOfType(Object.keys(syntax.readers))) {
        syntax.readers[node.type]?.(node, found);
      }
    } finally {
      depth--;
      tree.delete();
    }
  };
  const found = new Findings(source, prepared, syntax, read);
  read(skeleton?.bones);
  skeleton?.readRest(found);
  return assemble(found);
}
