import { WherefixError } from "../../base/errors.ts";
import type { Query } from "../../evidence/query.ts";
import { loadEncoder } from "../../models/encoder/load.ts";
import { measure } from "../../ranker/measure.ts";
import { rankShortlist } from "../../ranker/rank.ts";
import type { Ranking } from "../../ranker/ranking.ts";
import { wasTrainedWithEncoder } from "../settings.ts";
import type { Stage, StageContext } from "../stage.ts";
import { meaningOf, readBest, withMeaning } from "./meaning.ts";

/** Ranks again, with an encoder's view of the best places as further evidence. */
export const encoderReranking: Stage = {
  prepare: (_, { settings, control }) => loadEncoder(settings, control),
  rank: rankDeep,
};

async function rankDeep(
  query: Query,
  { ranker, settings, control }: StageContext,
  previous: Ranking,
): Promise<Ranking> {
  if (!wasTrainedWithEncoder(ranker)) {
    const message = `${settings.ranker} was trained without an encoder. Give it to "wherefix train --pipeline deep --ranker", or use the fast pipeline.`;
    throw new WherefixError("invalid-option", message);
  }
  const encoder = await loadEncoder(settings, control);
  const shortlist = previous.shortlist!;
  const readings = await readBest(query, shortlist, { ranker, encoder, ...control });
  const meaning = meaningOf(query, shortlist, readings);
  const ranking = rankShortlist(query, ranker, withMeaning(shortlist, readings), [...measure(query), meaning]);
  return { ...ranking, warnings: [...encoder.warnings, ...(ranking.warnings ?? [])] };
}
