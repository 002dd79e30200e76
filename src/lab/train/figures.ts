import type { ListName } from "../../models/ranker.ts";
import { accuracyAt, averagePrecision, type Found, hitAt, reciprocalRank } from "../evaluate/metrics.ts";
import { type Difference, mean, pairedDifference } from "../evaluate/statistics.ts";

const JUDGED_LISTS = ["places", "functions", "files"] as const;
type JudgedList = (typeof JUDGED_LISTS)[number];

/** The units or files that a fix edited, by the list that could hold them. */
export type EditedIds = Readonly<Record<ListName, readonly number[]>>;

/** Where one issue's edits stand in a ranking. */
export type Ranks = Readonly<Record<JudgedList, Found>>;

/** Means by name; a figure that no issue has labels for is absent. */
export type Figures = Readonly<Record<string, number>>;

const HEADLINES: Record<string, readonly [JudgedList, (found: Found) => number]> = {
  "place HIT@1": ["places", hitAt(1)],
  "place HIT@10": ["places", hitAt(10)],
  "place MRR": ["places", reciprocalRank],
  "function Acc@10": ["functions", accuracyAt(10)],
  "function Acc@100": ["functions", accuracyAt(100)],
  "file HIT@1": ["files", hitAt(1)],
  "file Acc@5": ["files", accuracyAt(5)],
  "file MAP": ["files", averagePrecision],
};

export function ranksOf(edited: EditedIds, idsOf: (list: JudgedList) => readonly number[]): Ranks {
  const found = (list: JudgedList): Found => ({
    gold: edited[list].length,
    ranks: idsOf(list).flatMap((id, index) => (edited[list].includes(id) ? index + 1 : [])),
  });
  return { places: found("places"), functions: found("functions"), files: found("files") };
}

/** For each figure, the scores of the issues that have labels for it. */
function scoresByFigure(issues: readonly Ranks[]): [string, number[]][] {
  return Object.entries(HEADLINES)
    .map(([name, [list, score]]): [string, number[]] => [
      name,
      issues.flatMap(({ [list]: found }) => (found.gold > 0 ? score(found) : [])),
    ])
    .filter(([, scores]) => scores.length > 0);
}

export function figuresOf(issues: readonly Ranks[]): Figures {
  return Object.fromEntries(scoresByFigure(issues).map(([name, scores]) => [name, mean(scores)]));
}

/** The paired change in each figure, on the same issues. */
export function gainsOf(after: readonly Ranks[], before: readonly Ranks[]): Record<string, Difference> {
  const earlier = new Map(scoresByFigure(before));
  return Object.fromEntries(
    scoresByFigure(after).map(([name, scores]) => [name, pairedDifference(scores, earlier.get(name)!)]),
  );
}
