import type { PipelineName, RunControl, Settings } from "../../config/options.ts";
import type { Query } from "../../evidence/query.ts";
import type { Corpus } from "../../index/corpus.ts";
import { loadRanker, loadShippedRanker, type Ranker } from "../../models/ranker.ts";
import type { Ranking } from "../ranking.ts";
import { rankBm25 } from "./bm25.ts";
import { rankFast } from "./fast.ts";

export interface Pipeline {
  readonly usesHistory: boolean;
  /** Its bundled ranker, if that is not `fast`'s, whose weights of words serve the other pipelines too. */
  readonly ranker?: "deep";
  /** Builds what the pipeline needs beyond the index, ahead of a query. */
  prepare?(corpus: Corpus, settings: Settings, control: RunControl): Promise<unknown>;
  rank(query: Query, context: { ranker: Ranker; settings: Settings; control: RunControl }): Ranking | Promise<Ranking>;
}

export const PIPELINE_TABLE: Record<PipelineName, Pipeline> = {
  fast: { usesHistory: true, rank: (query, { ranker }) => rankFast(query, ranker) },
  deep: {
    usesHistory: true,
    ranker: "deep",
    prepare: async (_, settings, control) =>
      (await import("../../models/encoder/encoder.ts")).loadEncoder(settings, control),
    rank: async (query, { ranker, settings, control }) =>
      (await import("./deep.ts")).rankDeep(query, ranker, settings, control),
  },
  bm25: { usesHistory: false, rank: rankBm25 },
  "bm25-plain": { usesHistory: false, rank: async (query) => (await import("./bm25-plain.ts")).rankPlainBm25(query) },
  iqloc: {
    usesHistory: false,
    prepare: async (_, settings, control) => (await import("./iqloc.ts")).prepareIqloc(settings, control),
    rank: async (query, { settings, control }) => (await import("./iqloc.ts")).rankIqloc(query, settings, control),
  },
  swerank: {
    usesHistory: false,
    prepare: async (corpus, settings, control) => (await import("./swerank.ts")).embedCorpus(corpus, settings, control),
    rank: async (query, { settings, control }) => (await import("./swerank.ts")).rankSweRank(query, settings, control),
  },
};

/** The ranker that the settings name, or else their pipeline's. */
export function rankerOf({ ranker, pipeline }: Settings): Ranker {
  return ranker === undefined ? loadShippedRanker(PIPELINE_TABLE[pipeline].ranker ?? "fast") : loadRanker(ranker);
}
