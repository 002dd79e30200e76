// The learned ranker: from the evidence on all code to candidates, and from those to calibrated, explained lists.
import type { Query } from "../evidence/query.ts";
import type { ListName, Ranker } from "../models/ranker.ts";
import { Attribution } from "./attribution.ts";
import { chancesOf } from "./calibration.ts";
import { type Measured, measure } from "./measure.ts";
import { type Entry, levelOf, orderingOf } from "./ordering.ts";
import { asOwner, type Ranked, type Ranking } from "./ranking.ts";
import type { Shortlist } from "./shortlist.ts";
import { discounted, trustIn } from "./trust.ts";

/** A report is vague when it is trusted less than this, or even its best file has less than that chance. */
const DOUBTED = 0.5;
const UNLIKELY = 0.2;
export const VAGUE =
  "The report is vague, or about other code, so this list is a guess. Add an error message, a stack trace or names from the code.";

/** `measured` explains the shortlist's columns. A later stage that adds columns adds their reasons to it. */
export function rankShortlist(
  query: Query,
  ranker: Ranker,
  shortlist: Shortlist,
  measured: readonly Measured[] = measure(query),
): Ranking {
  const { corpus } = query;
  const ordering = orderingOf(ranker, shortlist);
  const { scored, lists } = ordering;
  const attributions = {
    units: new Attribution(query, measured, ordering, "units"),
    files: new Attribution(query, measured, ordering, "files"),
  };
  const [bestFile] = lists.files;
  const isPlain = !bestFile || scored.files.followed?.row === bestFile.row;
  const trust = isPlain ? 1 : trustIn(query, ranker.trust);

  const rankedOf = (list: ListName, { id, row }: Entry, confidence: number | null): Ranked => {
    const attribution = attributions[levelOf(list)];
    const hit = { score: attribution.scoreAt(row), confidence, explain: attribution.explainer(row) };
    if (levelOf(list) === "files") return { ...hit, file: id };
    const place = shortlist.units.ids[row]!;
    return asOwner(corpus, id, { ...hit, file: corpus.fileOf[place]!, unit: place });
  };
  const rankedList = (list: ListName) => {
    const chances = chancesOf(ranker.calibration, ordering, list);
    const confidences = chances && discounted(chances, trust);
    return lists[list].map((entry, i) => rankedOf(list, entry, confidences?.[i] ?? null));
  };
  const files = rankedList("files");
  const isVague = !isPlain && (trust < DOUBTED || (files[0]!.confidence ?? 1) < UNLIKELY);
  return {
    places: rankedList("places"),
    functions: rankedList("functions"),
    classes: rankedList("classes"),
    files,
    tests: rankedList("tests"),
    warnings: isVague ? [VAGUE] : [],
    shortlist,
  };
}
