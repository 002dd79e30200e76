import { WherefixError } from "../../config/errors.ts";
import type { RunControl, Settings } from "../../config/options.ts";
import type { Query } from "../../evidence/query.ts";
import { loadEncoder } from "../../models/encoder/encoder.ts";
import type { Ranker } from "../../models/ranker.ts";
import { MEANING, meaningOf, readBest, withMeaning } from "../meaning.ts";
import type { Ranking } from "../ranking.ts";
import { measure, shortlistOf, signalOfColumn } from "../shortlist.ts";
import { rankShortlist } from "./fast.ts";

/** `fast`, with an encoder's view of its best functions as further evidence. */
export async function rankDeep(
  query: Query,
  ranker: Ranker,
  settings: Settings,
  control: RunControl,
): Promise<Ranking> {
  if (!Object.keys(ranker.units.first.inputs).some((name) => signalOfColumn(name) === MEANING)) {
    const message = `${settings.ranker} was trained without an encoder. Give it to "wherefix train --pipeline deep --ranker", or use the fast pipeline.`;
    throw new WherefixError("invalid-option", message);
  }
  const encoder = await loadEncoder(settings, control);
  const measured = measure(query);
  const shortlist = shortlistOf(query, measured);
  const readings = await readBest(query, shortlist, { ranker, encoder, ...control });
  const meaning = meaningOf(query, shortlist, readings);
  return rankShortlist(query, ranker, [...measured, meaning], withMeaning(shortlist, readings));
}
