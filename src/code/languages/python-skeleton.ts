import type { Span } from "../../text/span.ts";
import type { Findings } from "../findings.ts";
import { unquoted } from "../literals.ts";
import type { Skeleton } from "../syntax.ts";
import { type Lexed, lex, type Statement } from "./python-statements.ts";

const FUNCTION = /(?:async\s+)?def\b\s*([^\s([]*)/y;
const IMPORT = /(?:import|from)\b/y;
const BLOCK = /(?:class|if|elif|else|try|except|finally|with|for|while|async)\b/y;
/** An escaped brace, or a field of an f-string, which may have fields in its format. */
const FIELD = /\{\{|\{(?:[^{}]|\{[^{}]{0,80}\}){1,200}\}/g;
const NO_CALL =
  /(?:\b(?:def|class)\s+[^\s(]+|(?<![\w.])(?:if|elif|while|in|not|and|or|is|return|yield|assert|except|with|del|else|raise|await|lambda|for))$/;

function opens(pattern: RegExp, source: string, { start }: Statement): boolean {
  pattern.lastIndex = start;
  return pattern.test(source);
}

/** Function bodies, runs of plain statements and what follows a decorator's `@`; and the imports in those bodies. */
function findSkippableSpans(source: string, statements: readonly Statement[]): { skippable: Span[]; imports: Span[] } {
  const skippable: Span[] = [];
  const imports: Span[] = [];
  let functionIndent = Infinity;
  let run: { start: number; end: number; indent: number } | undefined;
  for (const statement of statements) {
    const { start, end, indent, unclosed } = statement;
    if (unclosed && indent <= functionIndent) {
      // The grammar would read the rest of the file into the open bracket.
      functionIndent = Infinity;
      run = undefined;
    } else if (indent <= functionIndent) {
      if (indent !== run?.indent) run = undefined;
      functionIndent = opens(FUNCTION, source, statement) ? indent : Infinity;
      if (source[start] === "@" && end > start + 1) skippable.push({ start: start + 1, end });
      const isBone = functionIndent === indent || source[start] === "@" || source[end - 1] === ":";
      if (isBone || opens(IMPORT, source, statement) || opens(BLOCK, source, statement)) {
        run = undefined;
        continue;
      }
    } else if (!unclosed && opens(IMPORT, source, statement)) {
      imports.push({ start, end }, { start: source.indexOf("\n", end), end: source.indexOf("\n", end) + 1 });
    }
    if (run) run.end = end;
    else {
      run = { start, end, indent };
      skippable.push(run);
    }
  }
  return { skippable, imports: imports.filter(({ start }) => start >= 0) };
}

function noteTokens({ strings, callees }: Lexed, found: Findings): void {
  const { source } = found;
  for (const { start, end } of callees) {
    const head = end - start < 100 && /^[acd]/.test(source[start]!) ? start : Math.max(start, end - 8);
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

/** Notes the functions inside functions, which the grammar does not see. */
function noteClosures(statements: readonly Statement[], found: Findings): void {
  const { source } = found;
  const open: { start: number; indent: number; name: string }[] = [];
  let decorated: number | undefined;
  const closeDownTo = (indent: number, end: number) => {
    while (open.length > 0 && open.at(-1)!.indent >= indent) {
      const { start, name } = open.pop()!;
      if (open.length > 0) found.definitions.push({ kind: "function", name, start, end });
    }
  };
  let end = 0;
  for (const statement of statements) {
    const { start, indent } = statement;
    closeDownTo(indent, end);
    FUNCTION.lastIndex = start;
    const name = FUNCTION.exec(source)?.[1];
    if (name && !statement.unclosed) open.push({ start: decorated ?? start, indent, name });
    decorated = source[start] === "@" ? (decorated ?? start) : undefined;
    end = statement.end;
  }
  closeDownTo(0, end);
}

/** Python's blocks are plain from its indentation, so the grammar, which is slow, is spared all but their heads. */
export function pythonSkeleton(source: string): Skeleton {
  const lexed = lex(source);
  const { skippable, imports } = findSkippableSpans(source, lexed.statements);
  const bones: Span[] = [];
  let text = "";
  let boneStart = 0;
  for (const { start, end } of skippable) {
    // One character stays of each stretch, as a name, so that its block still ends where it did.
    text += `${source.slice(text.length, end - 1)}_`;
    bones.push({ start: boneStart, end: start });
    boneStart = end - 1;
  }
  bones.push({ start: boneStart, end: source.length });
  return {
    text: text + source.slice(text.length),
    bones,
    readRest(found) {
      noteTokens(lexed, found);
      for (const comment of lexed.comments) found.comments.push(comment);
      noteClosures(lexed.statements, found);
      if (imports.length > 0) found.readAgain(imports, source);
    },
  };
}
