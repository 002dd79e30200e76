import type { RunControl } from "../base/progress.ts";
import type { Query } from "../evidence/query.ts";
import type { Corpus } from "../index/corpus.ts";
import type { Ranker } from "../models/ranker.ts";
import type { Settings } from "../options/options.ts";
import type { Ranking } from "../ranker/ranking.ts";

export interface StageContext {
  readonly ranker: Ranker;
  readonly settings: Settings;
  readonly control: RunControl;
}

/** One step of a pipeline. The first retrieves, and each later one improves on the ranking before it. */
export interface Stage {
  /** Fetches or builds what the stage needs beyond the index, ahead of a query. */
  prepare?(corpus: Corpus, context: StageContext): Promise<unknown>;
  rank(query: Query, context: StageContext, previous: Ranking): Ranking | Promise<Ranking>;
}

/** A stage whose code is loaded when it first runs, so that other pipelines start without it. */
export function lazily(load: () => Promise<Stage>): Stage {
  return {
    prepare: async (corpus, context) => (await load()).prepare?.(corpus, context),
    rank: async (query, context, previous) => (await load()).rank(query, context, previous),
  };
}
