// What a model may ask of the index. Our own language model and MCP's clients get the same answers.
import { WherefixError } from "../../base/errors.ts";
import { worthToJudge } from "../../context/context.ts";
import { headingOf } from "../../context/listing.ts";
import { pack } from "../../context/pack.ts";
import type { Query } from "../../evidence/query.ts";
import { EMPTY_RANKING } from "../../ranker/ranking.ts";
import { readReport } from "../../report/read.ts";
import type { Mention, Report } from "../../report/report.ts";
import { printable } from "../../text/printable.ts";
import { parseTarget } from "../../text/target.ts";
import { learnedRanking } from "../fast.ts";
import type { StageContext } from "../stage.ts";
import { type MoveOutput, shareOut } from "./answer.ts";
import { grep } from "./grep.ts";
import { outline, read } from "./read.ts";
import { callees, callers, overrides } from "./relations.ts";

/** Each move, with its target and its answer, as a model is told of it. */
export const MOVES = {
  search: "any words: the places that match them best",
  grep: "a literal text, in any case: the lines that hold it",
  outline: "a file, class or folder: what is in it",
  read: "path:name or path:FIRST-LAST: the code",
  callers: "path:name: what calls it",
  callees: "path:name: what it calls",
  overrides: "path:name: a method's namesakes in related classes, or a class's bases and subclasses",
};
export type MoveName = keyof typeof MOVES;
export const MOVE_NAMES = Object.keys(MOVES) as MoveName[];

/** The other moves take a file or a place. */
export const takesText = (move: MoveName) => move === "search" || move === "grep";

export interface Move {
  readonly move: MoveName;
  readonly target: string;
}

export interface MoveAnswer {
  readonly text: string;
  /** The target names nothing, and `text` says so. */
  readonly isError: boolean;
}

const SEARCH_RESULTS = 10;
const SEARCH_TOKENS = 1200;
/** The code's share of those. The rest names the places whose code found no room. */
const SEARCH_CODE_SHARE = 0.75;

/** Ranks the words as a report of their own. */
async function search(asked: Query, context: StageContext, words: string, tokens: number): Promise<MoveOutput> {
  const { corpus, history, wordModel } = asked;
  const query = { report: readReport(words), corpus, history, wordModel };
  const places = (await learnedRanking.rank(query, context, EMPTY_RANKING)).places.slice(0, SEARCH_RESULTS);
  if (places.length === 0) return { lines: ["No code has these words."] };
  const packables = places.map((ranked, position) => ({
    unit: ranked.unit!,
    worth: worthToJudge(corpus, ranked, position),
    heading: () => headingOf(corpus, ranked.unit!),
  }));
  const room = SEARCH_CODE_SHARE * Math.min(tokens, SEARCH_TOKENS);
  const { text, shown } = await pack(query, context.ranker, packables, room);
  const others = packables.filter(({ unit }) => !shown.has(unit)).map(({ heading }) => heading());
  return { lines: [...text.split(/\n+/), ...others] };
}

async function find(query: Query, context: StageContext, { move, target }: Move, tokens: number): Promise<MoveOutput> {
  if (target.trim() === "") throw new WherefixError("not-found", `${move} needs ${MOVES[move].split(": ")[0]}.`);
  if (move === "search") return search(query, context, target, tokens);
  if (move === "grep") return grep(query.corpus, target, context.control.signal);
  return { outline, read, callers, callees, overrides }[move](query.corpus, target.trim());
}

/** A report that points at the moves' targets, so that a search server, or a doubted role, does not hide their files. */
export function reportFor(moves: readonly Move[]): Report {
  const report = readReport(moves.map(({ move, target }) => `${move} \`${target}\``).join("\n"));
  // A path without an extension, or with a space, is none to the reader of reports.
  const paths = moves
    .filter(({ move }) => !takesText(move))
    .map(({ target }): Mention => {
      const text = parseTarget(target).path.replaceAll("\\", "/");
      return { kind: "path", text, part: "prose", quoted: true, called: false, start: 0, end: 0 };
    });
  return { ...report, mentions: [...paths, ...report.mentions] };
}

/** The answer to each move, within `tokens` together. */
export async function answerMoves(
  query: Query,
  context: StageContext,
  moves: readonly Move[],
  tokens: number,
): Promise<MoveAnswer[]> {
  const all: (MoveOutput & { isError?: boolean })[] = [];
  for (const move of moves) {
    context.control.signal?.throwIfAborted();
    try {
      all.push(await find(query, context, move, tokens / moves.length));
    } catch (error) {
      if (!(error instanceof WherefixError && ["not-found", "invalid-report"].includes(error.code))) throw error;
      all.push({ lines: [printable(error.message)], isError: true });
    }
  }
  return shareOut(all, tokens).map((text, i) => ({ text, isError: all[i]!.isError ?? false }));
}
