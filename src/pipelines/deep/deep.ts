import { WherefixError } from "../../base/errors.ts";
import type { Query } from "../../evidence/query.ts";
import { loadEncoder } from "../../models/encoder/load.ts";
import { rankShortlist } from "../../ranker/rank.ts";
import type { Ranking } from "../../ranker/ranking.ts";
import { measure, shortlistOf, signalOfColumn } from "../../ranker/shortlist.ts";
import type { Stage, StageContext } from "../stage.ts";
import { MEANING, meaningOf, readBest, withMeaning } from "./meaning.ts";

/** Ranks again, with an encoder's view of the best functions as further evidence. */
export const encoderReranking: Stage = {
  prepare: (_, { settings, control }) => loadEncoder(settings, control),
  rank: rankDeep,
};

async function rankDeep(query: Query, { ranker, settings, control }: StageContext): Promise<Ranking> {
  if (!Object.keys(ranker.units.first.inputs).some((name) => signalOfColumn(name) === MEANING)) {
    const message = `${settings.ranker} was trained without an encoder. Give it to "wherefix train --pipeline deep --ranker", or use the fast pipeline.`;
    throw new WherefixError("invalid-option", message);
  }
  const encoder = await loadEncoder(settings, control);
  const measured = measure(query);
  const shortlist = shortlistOf(query);
  const readings = await readBest(query, shortlist, { ranker, encoder, ...control });
  const meaning = meaningOf(query, shortlist, readings);
  const ranking = rankShortlist(query, ranker, [...measured, meaning], withMeaning(shortlist, readings));
  return { ...ranking, warnings: [...encoder.warnings, ...(ranking.warnings ?? [])] };
}
