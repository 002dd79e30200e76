// A grammar takes long over every token, and most blocks of code hold only calls and strings, which a lexer finds too.
// So the grammar is spared those blocks, and the text of comments. Whatever the lexer is unsure of stays with the grammar.
import { oncePer } from "../base/memo.ts";
import type { Span } from "../text/span.ts";
import type { Findings } from "./findings.ts";
import type { Lexicon } from "./lexicons.ts";
import { unquoted } from "./literals.ts";
import { MIN_CLOSURE_LINES } from "./nesting.ts";

/** The comments of consecutive lines are one. */
const COMMENT = /\/\/[^\n]*(?:\n[ \t]*\/\/[^\n]*)*|\/\*[\s\S]*?(?:\*\/|$)/;
/** A spread or a range. Its dots are no part of the path that follows. */
const DOTS = /\.{2,3}/;
const KINDS = ["comment", "doubtful", "string", "inert", "baffling", "lambda", "callee", "opener", "dots"] as const;

/** Leaving out fewer characters saves less than it costs. */
const MIN_GAP = 16;
/** The parser searches its list of spans from the start, so more would take it longer than the whole text does. */
const MAX_GAPS = 5000;

interface Token extends Span {
  readonly kind: "comment" | "string" | "callee";
}

/** What the grammar does not see, and the tokens in that. */
export interface Gap extends Span {
  readonly tokens: readonly Token[];
}

interface OpenBlock {
  readonly start: number;
  readonly firstToken: number;
  readonly mayBePlain: boolean;
}

const patternOf = oncePer((lexicon: Lexicon) => {
  const patterns = { ...lexicon, comment: COMMENT, dots: DOTS };
  return new RegExp(`${KINDS.map((kind) => `(${patterns[kind].source})`).join("|")}|[{}]`, "g");
});

function kindOf(match: RegExpExecArray): (typeof KINDS)[number] | undefined {
  for (let i = 0; i < KINDS.length; i++) if (match[i + 1] !== undefined) return KINDS[i];
  return undefined;
}

/** The insides of the comments and of the outermost plain blocks, in order. */
export function findGaps(code: string, lexicon: Lexicon, found: Findings): Gap[] {
  const gaps: (Span & { firstToken: number; endToken: number })[] = [];
  const tokens: Token[] = [];
  const open: OpenBlock[] = [];
  let [lastDoubt, lastLambda, pathLimit] = [-1, -1, 0];

  function addGap(start: number, end: number, firstToken: number): void {
    if (end - start < MIN_GAP) return;
    while (gaps.length > 0 && gaps.at(-1)!.start >= start) gaps.pop();
    gaps.push({ start, end, firstToken, endToken: tokens.length });
  }

  const isPlain = ({ start, mayBePlain }: OpenBlock, end: number) =>
    mayBePlain &&
    lastDoubt < start &&
    (lastLambda < start || found.lineCount({ startIndex: start, endIndex: end }) < MIN_CLOSURE_LINES);

  const pattern = patternOf(lexicon);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
    const kind = kindOf(match);
    const start = match.index;
    const end = pattern.lastIndex;
    if (kind === "baffling") return [];
    if (kind === "doubtful") lastDoubt = start;
    else if (kind === "lambda") lastLambda = start;
    else if (kind === "callee") tokens.push({ kind, start: pathLimit, end });
    else if (kind === "string" || kind === "comment") tokens.push({ kind, start, end });
    else if (kind === "opener" || match[0] === "{") {
      open.push({ start: end, firstToken: tokens.length, mayBePlain: kind === "opener" });
    } else if (match[0] === "}") {
      const block = open.pop();
      if (block && isPlain(block, end)) addGap(block.start, start, block.firstToken);
    }
    // A comment keeps both its ends, so that the grammar still reports it.
    if (kind === "comment") addGap(start + 2, end - 2, tokens.length);
    if (kind === "lambda" || kind === "dots" || (kind === "comment" && !goesOnAt(code, end))) pathLimit = end;
  }
  if (gaps.length > MAX_GAPS) return [];
  return gaps.map(({ start, end, firstToken, endToken }) => ({
    start,
    end,
    tokens: tokens.slice(firstToken, endToken),
  }));
}

const NEXT_STEP = /\s*\??\./y;

/** Whether a chain of calls goes on here. */
function goesOnAt(code: string, at: number): boolean {
  NEXT_STEP.lastIndex = at;
  return NEXT_STEP.test(code);
}

/** Notes what the readers would have found in a gap. */
export function readGap({ tokens }: Gap, found: Findings): void {
  for (const { kind, start, end } of tokens) {
    const extent = { startIndex: start, endIndex: end };
    if (kind === "callee") found.call(start, end);
    else if (kind === "comment") found.comment(extent);
    else found.literal(extent, unquoted(found.text(extent)));
  }
}

export const gapsWithin = ({ start, end }: Span, gaps: readonly Gap[]) =>
  gaps.filter((gap) => start < gap.start && gap.end <= end);

/** What is left of a span around the gaps in it. */
export function skeletonOf(span: Span, gaps: readonly Gap[]): Span[] {
  const bones: Span[] = [];
  let { start } = span;
  for (const gap of gaps) {
    bones.push({ start, end: gap.start });
    start = gap.end;
  }
  return start < span.end ? [...bones, { start, end: span.end }] : bones;
}
