import { append } from "../../base/memo.ts";
import type { Corpus } from "../../index/corpus.ts";
import { cutToTokens, estimateTokens } from "../../models/chat/tokens.ts";
import type { Ranked } from "../../ranker/ranking.ts";
import { excerpt } from "../../text/lines.ts";
import {
  allowanceFor,
  asData,
  CANDIDATE_TOKENS,
  codeOf,
  demandOrder,
  leading,
  namedIn,
  promptOf,
  shortenedReport,
} from "./prompt.ts";
import type { Reranker } from "./reranker.ts";

/** How many names the model sees, how many it may pick, and how many of the first ranking's best join those. */
const DEPTH = 400;
const PICKS = 10;
const SEEDED = 10;
const REPORT_TOKENS = 4000;
const REASONS = 3;
/** All of a prompt's own words. */
const FRAME_TOKENS = 150;

/** Two calls: the model picks from an outline of hundreds of names, then orders the finalists by code and evidence. */
export const rerankOutline: Reranker = async (functions, { corpus, report, chat, progress }) => {
  let finalists = functions;
  if (functions.length > SEEDED + PICKS) {
    progress(0, 2);
    const { prompt, text } = await chat.ask((room) => pickPrompt(corpus, report, functions, room));
    const picked = namedIn(numbersOnly(text), prompt.shown).slice(0, PICKS);
    const chosen = new Set(leading(picked, functions).slice(0, SEEDED + PICKS));
    finalists = functions.filter((ranked) => chosen.has(ranked));
  }
  progress(1, 2);
  const [code, hints] = [await codeOf(corpus, finalists), await hintsOf(corpus, finalists)];
  const { text } = await chat.ask((room) => orderPrompt(report, code, hints, room));
  return namedIn(numbersOnly(text), finalists);
};

/** A talkative reply has other numbers in it, so those in brackets win. */
function numbersOnly(reply: string): string {
  return reply.match(/\[[\d, ]+\]/g)?.join() ?? reply;
}

function shortened(report: string, room: number): string {
  return shortenedReport(report, Math.min(REPORT_TOKENS, room / 4));
}

/** As many names as fit, under their files. A function's number is its rank. */
function pickPrompt(corpus: Corpus, report: string, functions: readonly Ranked[], room: number) {
  const issue = shortened(report, room);
  let left = room - FRAME_TOKENS - allowanceFor(PICKS) - estimateTokens(issue);
  const files = new Map<string, string[]>();
  const shown: Ranked[] = [];
  for (const ranked of functions.slice(0, DEPTH)) {
    const path = asData(excerpt(corpus.pathOf(ranked.unit!), 200));
    const line = `[${shown.length + 1}] ${asData(excerpt(corpus.unit(ranked.unit!).name, 100))}`;
    // Numbers and brackets take more tokens than their length suggests.
    left -= estimateTokens(line) + 3 + (files.has(path) ? 0 : estimateTokens(path) + 1);
    if (left < 0) break;
    append(files, path, line);
    shown.push(ranked);
  }
  const paragraphs = [
    issue,
    "These are functions of the repository, by file. A search engine gave the lower numbers to its favourites.",
    ...Array.from(files, ([path, lines]) => [path, ...lines].join("\n")),
    `Pick the ${PICKS} functions whose code you would read first to resolve the report. Answer in the form [2], [1], with nothing else.`,
  ];
  return { ...promptOf(paragraphs, PICKS), shown };
}

function orderPrompt(report: string, code: readonly string[], hints: readonly string[], room: number) {
  const issue = shortened(report, room);
  const left = room - FRAME_TOKENS - allowanceFor(code.length) - estimateTokens(issue) - 5 * code.length;
  const notes = hints.map((hint) => cutToTokens(hint, left / code.length / 4));
  const cap = highestCap(code.map(estimateTokens), left - notes.reduce((sum, note) => sum + estimateTokens(note), 0));
  const paragraphs = [
    issue,
    ...code.map((text, i) => `[${i + 1}] ${cutToTokens(text, cap)}${notes[i] && `\nClues: ${notes[i]}`}`),
    demandOrder(code.length),
  ];
  return promptOf(paragraphs, code.length);
}

/** The highest cap under which the sizes add up to no more than `room`: short functions leave room to long ones. */
function highestCap(sizes: readonly number[], room: number): number {
  let left = room;
  for (const [i, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - i);
    if (size > share) return Math.min(share, CANDIDATE_TOKENS);
    left -= size;
  }
  return CANDIDATE_TOKENS;
}

/** What the first ranking knows and the code does not show: frames, quoted messages, past commits. */
async function hintsOf(corpus: Corpus, functions: readonly Ranked[]): Promise<string[]> {
  const sources = await corpus.source(functions.map(({ file }) => file));
  return functions.map((ranked, i) => {
    const reasons = ranked
      .explain(sources[i]?.split(/\r?\n/) ?? [])
      .filter(({ signal, weight }) => weight > 0 && signal !== "other")
      .sort((a, b) => b.weight - a.weight)
      .map(({ reason }) => excerpt(reason, 160));
    return asData(reasons.slice(0, REASONS).join("; "));
  });
}
