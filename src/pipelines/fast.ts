import { rankShortlist } from "../ranker/rank.ts";
import { shortlistOf } from "../ranker/shortlist.ts";
import type { Stage } from "./stage.ts";

/** All cheap evidence, weighed by the learned ranker. */
export const learnedRanking: Stage = {
  rank: (query, { ranker }) => rankShortlist(query, ranker, shortlistOf(query, ranker.retrieval)),
};
