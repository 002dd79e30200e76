import { groupBy } from "../../base/memo.ts";
import { type CalibratedList, LIST_NAMES, type ListModels, type ListName } from "../../models/ranker.ts";
import type { Table } from "../../models/table.ts";
import { calibratedAs, calibrationTable } from "../../ranker/calibration.ts";
import { type Entry, levelOf, type Ordering, orderingOf } from "../../ranker/ordering.ts";
import { type Example, Label, shortlistIn, sourcesIn } from "./examples.ts";
import { type Ranks, ranksOf } from "./figures.ts";

/** Confidences are fitted to this many hits of each list. */
const TOP = 15;

/** The first hits of one list: what their chances are estimated from, and each one's `Label`. */
export interface TopHits {
  readonly list: CalibratedList;
  readonly table: Table;
  readonly labels: readonly number[];
}

/** An example as ranked by a model that had not seen it. */
export interface HeldOutRanking {
  readonly example: Example;
  readonly ranks: Ranks;
  readonly tops: readonly TopHits[];
  /** Of the first place. */
  readonly leadingKind: string | undefined;
  /** Of the units' rows. */
  readonly scores: Float32Array;
}

function topsOf(example: Example, ordering: Ordering, list: ListName): TopHits[] {
  const { labels } = example[levelOf(list)];
  const labelOf = ({ id, row }: Entry) =>
    example.edited[list].includes(id) ? Label.edited : Math.min(Label.kept, labels[row]!);
  return [false, true].flatMap((isTest) => {
    const entries = ordering.lists[list].filter((entry) => entry.isTest === isTest);
    const top = entries.slice(0, TOP).map(labelOf);
    // Labels of functions alone cannot say whether the other places were right.
    const isKnown = list !== "places" || example.isFromPatch;
    if (!isKnown || top.every((label) => label === Label.unknown)) return [];
    const table = calibrationTable(ordering, list, entries);
    const values = table.values.slice(0, top.length * table.names.length);
    return { list: calibratedAs(list, isTest), table: { ...table, rows: top.length, values }, labels: top };
  });
}

export function rankHeldOut(models: ListModels, example: Example): HeldOutRanking {
  const ordering = orderingOf(models, shortlistIn(example));
  return {
    example,
    ranks: ranksOf(example.edited, (list) => ordering.lists[list].map(({ id }) => id)),
    tops: LIST_NAMES.flatMap((list) => topsOf(example, ordering, list)),
    leadingKind: sourcesIn(example)[ordering.lists.places[0]?.row ?? -1]?.unit.kind,
    scores: Float32Array.from(ordering.scored.units.scores),
  };
}

/** Deals whole repositories into folds, so that each fold gets its part of each language. */
export function foldsOf(examples: readonly Example[], count: number): Example[][] {
  const byRepo = groupBy(examples, ({ repo }) => repo);
  const folds = Array.from({ length: Math.min(count, byRepo.size) }, (): Example[] => []);
  for (const own of [...byRepo.values()].sort((a, b) => b.length - a.length)) {
    const load = (fold: Example[]) =>
      fold.filter(({ language }) => language === own[0]!.language).length + fold.length / examples.length;
    folds.reduce((a, b) => (load(b) < load(a) ? b : a)).push(...own);
  }
  return folds;
}

/** All the examples but those of one fold. */
export function outside<T>(folds: readonly (readonly T[])[], held: number): T[] {
  return folds.filter((_, fold) => fold !== held).flat();
}
