// The stage that lets a language model reorder a ranking, by any of the methods in this folder.
import { WherefixError } from "../../base/errors.ts";
import type { Query } from "../../evidence/query.ts";
import { Chat } from "../../models/chat/chat.ts";
import { type RerankerName, rerankerOf } from "../../options/llm.ts";
import type { Ranking } from "../../ranker/ranking.ts";
import type { Stage, StageContext } from "../stage.ts";
import { withOpinions } from "./ask/apply.ts";
import { consult } from "./ask/consult.ts";
import { rerankOutline } from "./outline.ts";
import { asData } from "./prompt.ts";
import { reorder } from "./reorder.ts";
import type { Reranker } from "./reranker.ts";
import { rerankSliding } from "./sliding.ts";

/** Gives the ranking after the model's replies, or nothing if they named no code. */
type Method = (query: Query, context: StageContext, ranking: Ranking, chat: Chat) => Promise<Ranking | undefined>;

const asking: Method = async (query, context, ranking, chat) => {
  const opinions = await consult(query, context, ranking.places, chat);
  return opinions.length > 0 ? withOpinions(query.corpus, ranking, opinions, chat.name) : undefined;
};

const reordering =
  (reranker: Reranker): Method =>
  async ({ corpus, report }, { control }, ranking, chat) => {
    if (ranking.functions.length < 2) return ranking;
    const progress = (done: number, total: number) =>
      control.onProgress?.({ stage: `Asking ${chat.name}`, done, total });
    const first = await reranker(ranking.functions, { corpus, report: asData(report.text), chat, progress });
    return first.length > 0 ? reorder(corpus, ranking, first, chat.name) : undefined;
  };

const METHODS: Record<RerankerName, Method> = {
  ask: asking,
  outline: reordering(rerankOutline),
  sliding: reordering(rerankSliding),
};

/** Lets a language model improve a ranking. If the model fails, the ranking stands, with a warning. */
export const llmReranking: Stage = { rank: rerank };

async function rerank(query: Query, context: StageContext, ranking: Ranking): Promise<Ranking> {
  const chat = await Chat.open(context.settings, context.control.signal);
  const method = rerankerOf(context.settings);
  const outcome = (result: Ranking, warning: string | undefined, error?: string) => ({
    ...result,
    warnings: [...(result.warnings ?? []), ...(warning ? [warning] : [])],
    llm: { model: chat.name, method, ...chat.usage, ...(error && { error }) },
  });
  try {
    const improved = await METHODS[method](query, context, ranking, chat);
    if (improved) return outcome(improved, chat.warning);
    return outcome(ranking, `Not reranked: ${chat.name} named no candidate. Try a larger model.`);
  } catch (error) {
    if (!(error instanceof WherefixError && error.code === "network-failed")) throw error;
    return outcome(ranking, `Not reranked: ${error.message}`, error.message);
  } finally {
    chat.close();
  }
}
