import { WherefixError } from "../../base/errors.ts";
import type { Query } from "../../evidence/query.ts";
import { Chat } from "../../models/chat/chat.ts";
import type { RerankerName } from "../../options/llm.ts";
import type { Ranking } from "../../ranker/ranking.ts";
import type { Stage, StageContext } from "../stage.ts";
import { rerankOutline } from "./outline.ts";
import { asData } from "./prompt.ts";
import { reorder } from "./reorder.ts";
import type { Reranker } from "./reranker.ts";
import { rerankSliding } from "./sliding.ts";

const RERANKER_TABLE: Record<RerankerName, Reranker> = { outline: rerankOutline, sliding: rerankSliding };

/** Lets a language model reorder a ranking. If the endpoint fails, the ranking stands, with a warning. */
export const llmReranking: Stage = { rank: rerank };

async function rerank(query: Query, { settings, control }: StageContext, ranking: Ranking): Promise<Ranking> {
  const { signal, onProgress } = control;
  const chat = await Chat.open(settings, signal);
  const [model, method] = [chat.name, settings.rerank ?? "outline"];
  const outcome = (result: Ranking, error?: string) => ({
    ...result,
    warnings: [...(result.warnings ?? []), ...(chat.warning && !error ? [chat.warning] : [])],
    llm: { model, method, ...chat.usage, ...(error && { error }) },
  });
  const unchanged = (why: string) => ({ ...ranking, warnings: [...(ranking.warnings ?? []), `Not reranked: ${why}`] });
  if (ranking.functions.length < 2) return outcome(ranking);
  try {
    const progress = (done: number, total: number) => onProgress?.({ stage: `Asking ${model}`, done, total });
    const [corpus, report] = [query.corpus, asData(query.report.text)];
    const first = await RERANKER_TABLE[method](ranking.functions, { corpus, report, chat, progress });
    if (first.length > 0) return outcome(reorder(corpus, ranking, first, model));
    return outcome(unchanged(`${model} named no candidate. Try a larger model.`));
  } catch (error) {
    if (!(error instanceof WherefixError && error.code === "network-failed")) throw error;
    return outcome(unchanged(error.message), error.message);
  } finally {
    chat.close();
  }
}
