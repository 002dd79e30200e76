import { groupBy } from "../../base/memo.ts";
import { HISTORY_SIGNALS } from "../../evidence/all-signals.ts";
import { Network, type NetworkData } from "../../models/network.ts";
import type { ListModel, Ranker } from "../../models/ranker.ts";
import { rowOf } from "../../models/table.ts";
import { scoreList, withRelatives, withUnitShares } from "../../ranker/scoring.ts";
import { type CandidateList, signalOfColumn } from "../../ranker/shortlist.ts";
import type { Random } from "../dataset/random.ts";
import { type Example, Label } from "./examples.ts";
import { listwiseLoss, type RowGroup } from "./gradient.ts";
import { optimize, randomNetwork, type Schedule } from "./optimizer.ts";

export interface Hyperparameters {
  readonly hidden: number;
  readonly first: Schedule;
  readonly second: Schedule;
  /** The chance that a group is shown without any one feature. */
  readonly dropout: number;
  /** Signals, or single columns, that the ranker never sees: for measuring what they are worth. */
  readonly without: readonly string[];
}

/** Chosen by validation on unseen repositories. */
export const HYPERPARAMETERS: Hyperparameters = {
  hidden: 23,
  first: { epochs: 12, batch: 8, rate: 0.01, decay: 0.1 },
  second: { epochs: 4, batch: 8, rate: 0.005, decay: 0.1 },
  dropout: 0.1,
  without: [],
};

/** Shallow clones and plain folders have no history. */
const HIDDEN_HISTORY = 0.2;
/** The first pass's best this many are in every group; of the others, a sample that thins out with their place. */
const ALWAYS_SHOWN = 12;

interface Item {
  readonly list: CandidateList;
  readonly labels: Int8Array;
  readonly weight: number;
}

function groupOf({ list, labels, weight }: Item, end: number, scales: Float32Array, random: Random): RowGroup[] {
  const positives: number[] = [];
  const negatives: number[] = [];
  const multiples: number[] = [];
  for (let row = 0; row < end; row++) {
    const chance = Math.min(1, ALWAYS_SHOWN / (1 + (row < list.sourceCount ? row : row - list.sourceCount)));
    if (labels[row] === Label.edited) positives.push(row);
    else if (labels[row] === Label.kept && random() < chance) {
      negatives.push(row);
      multiples.push(1 / chance);
    }
  }
  if (positives.length === 0 || negatives.length === 0) return [];
  const width = scales.length;
  const values = new Float32Array((positives.length + negatives.length) * width);
  const rows = [...positives, ...negatives].map((row, i) => {
    const from = rowOf(list.table, row);
    const to = values.subarray(i * width, (i + 1) * width);
    for (let column = 0; column < width; column++) to[column] = from[column]! * scales[column]!;
    return to;
  });
  // A sweeping change says less about where a report points than a small fix does.
  const focus = Math.min(1, 2 / Math.sqrt(positives.length));
  return [{ rows, loss: listwiseLoss(positives.length, [...positives.map(() => 1), ...multiples], weight * focus) }];
}

function fitNetwork(
  network: Network,
  items: readonly Item[],
  schedule: Schedule,
  recipe: Hyperparameters,
  random: Random,
): NetworkData {
  const isOff = network.names.map(
    (name) => recipe.without.includes(name) || recipe.without.includes(signalOfColumn(name)),
  );
  const needsHistory = network.names.map(
    (name) => HISTORY_SIGNALS.includes(signalOfColumn(name)) || name === "related/together",
  );
  const groupsOf = (item: Item) => {
    const hidesHistory = random() < HIDDEN_HISTORY;
    const scales = Float32Array.from(isOff, (off, column) =>
      off || (hidesHistory && needsHistory[column]) || random() < recipe.dropout ? 0 : 1 / (1 - recipe.dropout),
    );
    const { sourceCount } = item.list;
    const hasTests = item.labels.includes(Label.edited, sourceCount);
    return groupOf(item, hasTests ? item.labels.length : sourceCount, scales, random);
  };
  optimize(network, items, groupsOf, schedule, random);
  const data = network.toData();
  return { ...data, inputs: Object.fromEntries(Object.entries(data.inputs).filter((_, column) => !isOff[column])) };
}

/** `start` is a model to go on from. */
function fitList(items: readonly Item[], recipe: Hyperparameters, random: Random, start?: ListModel): ListModel {
  const { names } = items[0]!.list.table;
  const useful = items.filter(({ labels }) => labels.includes(Label.edited));
  const initial = start ? Network.from(start.first, names) : randomNetwork(names, recipe.hidden, random);
  const first = fitNetwork(initial, useful, recipe.first, recipe, random);
  const widened = useful.map((item) => ({ ...item, list: withRelatives(first, item.list) }));
  const network = Network.from(start?.second ?? first, withRelatives(first, items[0]!.list).table.names);
  return { first, second: fitNetwork(network, widened, recipe.second, recipe, random) };
}

export type ListModels = Pick<Ranker, "units" | "files">;

/** Fits the ranker of units, then the ranker of files on top of it. */
export function fitLists(
  examples: readonly Example[],
  recipe: Hyperparameters,
  random: Random,
  start?: ListModels,
): ListModels {
  const byRepo = groupBy(examples, ({ repo }) => repo);
  const typical = examples.length / byRepo.size;
  // No repository's habits should outweigh the others'.
  const weightOf = ({ repo }: Example) => Math.min(1, Math.sqrt((1.5 * typical) / byRepo.get(repo)!.length));

  const unitItems = examples.map((one) => ({
    list: one.shortlist.units,
    labels: one.unitLabels,
    weight: weightOf(one),
  }));
  const units = fitList(unitItems, recipe, random, start?.units);
  const fileItems = examples.map((one) => ({
    list: withUnitShares(one.shortlist, scoreList(units, one.shortlist.units).shares),
    labels: one.fileLabels,
    weight: weightOf(one),
  }));
  return { units, files: fitList(fileItems, recipe, random, start?.files) };
}
