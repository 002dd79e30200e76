import { rankShortlist } from "../ranker/rank.ts";
import { measure, shortlistOf } from "../ranker/shortlist.ts";
import type { Stage } from "./stage.ts";

/** All cheap evidence, weighed by the learned ranker. */
export const learnedRanking: Stage = {
  rank: (query, { ranker }) => rankShortlist(query, ranker, measure(query), shortlistOf(query)),
};
