// The ways to turn a query into a ranking: our own, and the published methods. Each is a short list of stages.

import type { Query } from "../evidence/query.ts";
import type { Corpus } from "../index/corpus.ts";
import { loadRanker, loadShippedRanker, type Ranker } from "../models/ranker.ts";
import { llmName } from "../options/llm.ts";
import type { PipelineName, Settings } from "../options/options.ts";
import { EMPTY_RANKING, type Ranking } from "../ranker/ranking.ts";
import { bm25Search } from "./bm25.ts";
import { learnedRanking } from "./fast.ts";
import { lazily, type Stage, type StageContext } from "./stage.ts";

const encoderReranking = lazily(async () => (await import("./deep/deep.ts")).encoderReranking);
const denseRetrieval = lazily(async () => (await import("./swerank/swerank.ts")).denseRetrieval);
const reformulatedSearch = lazily(async () => (await import("./iqloc/iqloc.ts")).reformulatedSearch);
const plainBm25Search = lazily(async () => (await import("./bm25-plain.ts")).plainBm25Search);
const runReranking = lazily(async () => (await import("./runs/runs.ts")).runReranking);
const llmReranking = lazily(async () => (await import("./llm/rerank.ts")).llmReranking);

const STAGES: Record<PipelineName, readonly Stage[]> = {
  fast: [learnedRanking],
  deep: [learnedRanking, encoderReranking],
  bm25: [bm25Search],
  "bm25-plain": [plainBm25Search],
  swerank: [denseRetrieval],
  iqloc: [bm25Search, reformulatedSearch],
};

function stagesOf(settings: Settings, query?: Query): readonly Stage[] {
  return [
    ...STAGES[settings.pipeline],
    ...(query?.run ? [runReranking] : []),
    ...(llmName(settings) ? [llmReranking] : []),
  ];
}

/** Only the learned ranker reads history, so the other pipelines need not index it. */
export function usesHistory(settings: Settings): boolean {
  return settings.history && isLearned(settings);
}

export function isLearned({ pipeline }: Settings): boolean {
  return STAGES[pipeline].includes(learnedRanking);
}

/** The ranker that the settings name, or else the shipped one. Its weights of words serve every pipeline. */
export function rankerOf({ ranker, pipeline }: Settings): Ranker {
  return ranker === undefined ? loadShippedRanker(pipeline === "deep" ? "deep" : "fast") : loadRanker(ranker);
}

export async function preparePipeline(corpus: Corpus, context: StageContext): Promise<void> {
  for (const stage of stagesOf(context.settings)) await stage.prepare?.(corpus, context);
}

export async function runPipeline(query: Query, context: StageContext): Promise<Ranking> {
  let ranking = EMPTY_RANKING;
  for (const stage of stagesOf(context.settings, query)) ranking = await stage.rank(query, context, ranking);
  return ranking;
}
