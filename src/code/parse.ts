import type { Parser, Range, Tree } from "web-tree-sitter";
import { WherefixError } from "../base/errors.ts";
import { workLimit } from "../base/work-limit.ts";
import { notebookAsScript } from "../text/notebook.ts";
import type { Span } from "../text/span.ts";
import type { Embedding } from "./embedding.ts";
import { Findings } from "./findings.ts";
import { discardGrammar, grammarOf } from "./grammars.ts";
import { c, cpp } from "./languages/c.ts";
import { component } from "./languages/component.ts";
import { csharp } from "./languages/csharp.ts";
import { cythonAsPython } from "./languages/cython.ts";
import { dart } from "./languages/dart.ts";
import { go } from "./languages/go.ts";
import { java } from "./languages/java.ts";
import { javascript } from "./languages/javascript.ts";
import { kotlin } from "./languages/kotlin.ts";
import { folded, notebook } from "./languages/notebook.ts";
import { objc } from "./languages/objc.ts";
import { php } from "./languages/php.ts";
import { readPython } from "./languages/python.ts";
import { ruby } from "./languages/ruby.ts";
import { rust } from "./languages/rust.ts";
import { swift } from "./languages/swift.ts";
import type { LanguageName } from "./languages.ts";
import type { Outline } from "./outline.ts";
import { recoverDefinitions } from "./recovery.ts";
import { findGaps, type Gap, gapsWithin, readGap, skeletonOf } from "./skeleton.ts";
import type { Syntax } from "./syntax.ts";
import { readTags, TAGGED } from "./tags.ts";
import { assemble } from "./units.ts";

/** Ten times what the largest allowed file needs. Some inputs take a grammar quadratic time. */
const DEADLINE_MS = 10_000;
/** How deep macro blocks are read inside each other. */
const MAX_DEPTH = 4;
/** About as long as the text between two gaps. */
const CHUNK_LENGTH = 200;

/** Python needs no grammar, and any other language is read by its tag query alone. */
const SYNTAXES: Partial<Record<LanguageName, Syntax>> = {
  c,
  cpp,
  csharp,
  dart,
  go,
  java,
  javascript,
  kotlin,
  objc,
  php,
  ruby,
  rust,
  swift,
  tsx: javascript,
  typescript: javascript,
};

/** Only offsets are read from a tree, so any positions will do that rise with them. */
function rangeOf({ start, end }: Span): Range {
  const [startPosition, endPosition] = [
    { row: start, column: 0 },
    { row: end, column: 0 },
  ];
  return { startIndex: start, endIndex: end, startPosition, endPosition };
}

function tooSlow(deadlineMs: number): WherefixError {
  return new WherefixError("too-large", `Parsing took over ${deadlineMs / 1000} s. Leave it out with --exclude.`);
}

function parse(parser: Parser, text: string, spans: readonly Span[] | undefined, isOverdue: () => boolean) {
  // Left to itself, the parser copies 5,000 characters at the start of each span.
  const input = spans ? (at: number) => text.slice(at, at + CHUNK_LENGTH) : text;
  const tree = parser.parse(input, null, { includedRanges: spans?.map(rangeOf), progressCallback: isOverdue });
  if (!tree) parser.reset();
  return tree;
}

/** Reads `code`, which is `source` or its part in this language. */
async function findingsOf(source: string, code: string, language: LanguageName, deadlineMs: number): Promise<Findings> {
  if (language === "python") return readPython(source, code);
  const syntax = SYNTAXES[language] ?? TAGGED;
  const types = Object.keys(syntax.readers);
  const { parser, tags } = await grammarOf(language, types.length === 0);
  const prepared = syntax.prepare?.(code) ?? code;
  const isOverdue = workLimit(deadlineMs);
  const found = new Findings(source, prepared, syntax, read);
  const allGaps = syntax.lexicon ? findGaps(prepared, syntax.lexicon, found) : [];
  let depth = 0;

  function readTree({ rootNode }: Tree, gaps: readonly Gap[]): void {
    if (tags) {
      readTags(tags, rootNode, found, isOverdue);
      if (isOverdue()) throw tooSlow(deadlineMs);
      if (rootNode.hasError) recoverDefinitions(found, prepared);
      return;
    }
    let next = 0;
    for (const node of rootNode.descendantsOfType(types)) {
      while (next < gaps.length && gaps[next]!.start <= node.startIndex) readGap(gaps[next++]!, found);
      syntax.readers[node.type]?.(node, found);
    }
    for (const gap of gaps.slice(next)) readGap(gap, found);
  }

  function read(span: Span, gaps = gapsWithin(span, allGaps)): void {
    if (depth >= MAX_DEPTH || span.end <= span.start) return;
    const isWhole = depth === 0 && gaps.length === 0;
    const tree = parse(parser, prepared, isWhole ? undefined : skeletonOf(span, gaps), isOverdue);
    if (!tree) throw tooSlow(deadlineMs);
    // The error may be the lexer's, so the grammar gets to see everything.
    const isSound = gaps.length === 0 || !tree.rootNode.hasError;
    depth++;
    try {
      if (isSound) readTree(tree, gaps);
    } finally {
      depth--;
      tree.delete();
    }
    if (!isSound) read(span, []);
  }

  try {
    read({ start: 0, end: prepared.length });
  } catch (error) {
    if (!(error instanceof WherefixError)) discardGrammar(language);
    throw error;
  }
  return found;
}

async function outlineOfEmbedding({ source, language, code, readRest }: Embedding, deadlineMs: number) {
  const found = language ? await findingsOf(source, code, language, deadlineMs) : new Findings(source);
  readRest(found);
  return assemble(found);
}

/** Splits a file into units. A syntax error costs at most the units near it; a file that takes too long is refused. */
export async function outlineOf(source: string, language: LanguageName, deadlineMs = DEADLINE_MS): Promise<Outline> {
  if (language === "cython") return outlineOf(cythonAsPython(source), "python", deadlineMs);
  if (language === "vue" || language === "svelte" || language === "astro") {
    return outlineOfEmbedding(component(source), deadlineMs);
  }
  if (language === "notebook") {
    const script = notebookAsScript(source);
    return folded(await outlineOfEmbedding(notebook(script), deadlineMs), script);
  }
  return assemble(await findingsOf(source, source, language, deadlineMs));
}
