import type { Prompt } from "../../models/chat/model.ts";
import { cutToTokens, estimateTokens } from "../../models/chat/tokens.ts";
import { CANDIDATE_TOKENS, codeOf, demandOrder, leading, namedIn, promptOf, reportBlock } from "./prompt.ts";
import type { Reranker } from "./reranker.ts";

// All as in SweRank (arXiv:2505.07849).
const DEPTH = 100;
const WINDOW = 10;
const STEP = 5;
const FAIR_SHARE = 300;

/** SweRank's reranker: a window slides from the 100th function to the first, and carries the best ones up. */
export const rerankSliding: Reranker = async (functions, { corpus, report, chat, progress }) => {
  const top = functions.slice(0, DEPTH);
  const code = await codeOf(corpus, top);
  const order = top.map((ranked, i) => ({ ranked, code: code[i]! }));
  const windows = Math.max(0, Math.ceil((order.length - WINDOW) / STEP)) + 1;
  let isAnswered = false;
  for (let done = 0; done < windows; done++) {
    progress(done, windows);
    const end = order.length - done * STEP;
    const start = Math.max(0, end - WINDOW);
    const window = order.slice(start, end);
    const shown = window.map(({ code }) => code);
    const { text } = await chat.ask((room) => windowPrompt(report, shown, room));
    const named = namedIn(text, window);
    isAnswered ||= named.length > 0;
    order.splice(start, window.length, ...leading(named, window));
  }
  return isAnswered ? order.map(({ ranked }) => ranked) : [];
};

/** The report stands before the candidates and again after them. */
export function windowPrompt(report: string, candidates: readonly string[], room: number): Prompt {
  const write = (issueTokens: number, cap: number) => {
    const issue = reportBlock(cutToTokens(report, issueTokens));
    const paragraphs = [
      `Below are ${candidates.length} numbered functions. Rank them by how likely each holds the fault behind this report.`,
      issue,
      ...candidates.map((text, i) => `[${i + 1}] ${cutToTokens(text, cap)}`),
      `The report again:\n${issue}`,
      demandOrder(candidates.length),
    ];
    return promptOf(paragraphs, candidates.length);
  };
  const { system, user, allowance } = write(0, 0);
  const left = room - estimateTokens(system + user) - allowance;
  const { issue, cap } = budgets(estimateTokens(report), candidates.map(estimateTokens), left);
  return write(issue, cap);
}

/**
 * The paper's rule: cut the report while it leaves the candidates less than their fair share, else cut them. In a
 * context much smaller than the paper's that would leave no report, so each copy keeps a sixth of the room.
 */
function budgets(reportTokens: number, sizes: readonly number[], room: number): { issue: number; cap: number } {
  const least = Math.min(reportTokens, Math.floor(room / 6));
  let [issue, cap] = [reportTokens, CANDIDATE_TOKENS];
  while (cap > 0) {
    const excess = sizes.reduce((sum, size) => sum + Math.min(size, cap), 2 * issue) - room;
    if (excess <= 0) break;
    if (issue > least && room - 2 * issue < FAIR_SHARE * sizes.length)
      issue = Math.max(least, issue - Math.ceil(excess / 2));
    else cap -= Math.max(1, Math.floor(excess / (4 * sizes.length)));
  }
  return { issue, cap };
}
