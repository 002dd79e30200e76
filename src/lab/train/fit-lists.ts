import { HISTORY_SIGNALS } from "../../evidence/all-signals.ts";
import { Network, type NetworkData } from "../../models/network.ts";
import type { ListModel, ListModels } from "../../models/ranker.ts";
import { type Column, tableOf } from "../../models/table.ts";
import { signalOfColumn } from "../../ranker/measure.ts";
import { NEEDS_HISTORY } from "../../ranker/relations.ts";
import { scoreTable } from "../../ranker/scores.ts";
import { fileContext, scoreUnits, unitContext, unitShareColumns } from "../../ranker/scoring.ts";
import type { Random } from "../dataset/random.ts";
import { type Example, Label, type PackedList, shortlistIn } from "./examples.ts";
import { listwiseLoss, type RowGroup } from "./gradient.ts";
import { optimize, randomNetwork, type Schedule } from "./optimizer.ts";
import { type PackedTable, packed, unpacked, unpackedRows } from "./packed-table.ts";
import { weigher } from "./weights.ts";

export interface Hyperparameters {
  readonly hidden: number;
  readonly first: Schedule;
  readonly second: Schedule;
  /** The chance that a list is shown without any one feature. */
  readonly dropout: number;
  /** Signals, or single columns, that the ranker never sees: for measuring what they are worth. */
  readonly without: readonly string[];
  /** If given, only the weights of this signal's columns learn. */
  readonly only?: string;
}

/** Chosen by validation on unseen repositories. */
export const HYPERPARAMETERS: Hyperparameters = {
  hidden: 47,
  first: { epochs: 6, batch: 16, rate: 0.01, decay: 0.1 },
  second: { epochs: 4, batch: 16, rate: 0.005, decay: 0.1 },
  dropout: 0.1,
  without: [],
};

/** Shallow clones and plain folders have no history. */
const HIDDEN_HISTORY = 0.15;
/** The best this many negatives are always shown; of the others, a sample that thins out with their rank. */
const ALWAYS_SHOWN = 12;

/** One issue's candidates, as a network is fitted to them. */
interface Item extends Pick<PackedList, "labels" | "sourceCount"> {
  /** Side by side, they are the network's input. */
  readonly tables: readonly PackedTable[];
  /** The rows, from the hardest rival to the easiest. */
  readonly order: readonly number[];
  readonly weight: number;
}

function groupOf(
  { tables, labels, sourceCount, order, weight }: Item,
  scales: Float32Array,
  random: Random,
): RowGroup[] {
  // Tests are ranked beside the source only where the labels say which of them were edited.
  const end = labels.includes(Label.edited, sourceCount) ? labels.length : sourceCount;
  const positives: number[] = [];
  const negatives: number[] = [];
  const multiples: number[] = [];
  for (const [rank, row] of order.entries()) {
    const chance = Math.min(1, ALWAYS_SHOWN / (1 + (row < sourceCount ? rank : rank - sourceCount)));
    if (labels[row] === Label.edited) positives.push(row);
    else if (row < end && labels[row] === Label.kept && random() < chance) {
      negatives.push(row);
      multiples.push(1 / chance);
    }
  }
  if (negatives.length === 0) return [];
  const rows = unpackedRows(tables, [...positives, ...negatives], scales);
  // A sweeping change says less about where a report points than a small fix does.
  const focus = Math.min(1, 2 / Math.sqrt(positives.length));
  return [{ rows, loss: listwiseLoss(positives.length, [...positives.map(() => 1), ...multiples], weight * focus) }];
}

function fitNetwork(
  network: Network,
  items: readonly Item[],
  schedule: Schedule,
  { without, dropout, only }: Hyperparameters,
  random: Random,
): NetworkData {
  const isOff = network.names.map((name) => without.includes(name) || without.includes(signalOfColumn(name)));
  const needsHistory = network.names.map(
    (name) => HISTORY_SIGNALS.includes(signalOfColumn(name)) || NEEDS_HISTORY.includes(name),
  );
  const groupsOf = (item: Item) => {
    const hidesHistory = random() < HIDDEN_HISTORY;
    const scales = Float32Array.from(isOff, (off, column) =>
      off || (hidesHistory && needsHistory[column]) || random() < dropout ? 0 : 1 / (1 - dropout),
    );
    return groupOf(item, scales, random);
  };
  const learning = only === undefined ? undefined : network.names.map((name) => signalOfColumn(name) === only);
  const useful = items.filter(({ labels }) => labels.includes(Label.edited));
  optimize(network, useful, groupsOf, { ...schedule, learning }, random);
  const data = network.toData();
  return { ...data, inputs: Object.fromEntries(Object.entries(data.inputs).filter((_, column) => !isOff[column])) };
}

function withColumns(item: Item, columns: readonly Column[]): Item {
  return { ...item, tables: [...item.tables, packed(tableOf(item.labels.length, columns))] };
}

/** `contextOf` gives the second pass's further columns for an item, and `start` is a model to go on from. */
function fitList(
  items: readonly Item[],
  contextOf: (index: number, shares: Float64Array) => Column[],
  hyperparameters: Hyperparameters,
  random: Random,
  start?: ListModel,
): ListModel {
  const namesIn = ([item]: readonly Item[]) => item!.tables.flatMap(({ names }) => names);
  const names = namesIn(items);
  const initial = start ? Network.from(start.first, names) : randomNetwork(names, hyperparameters.hidden, random);
  const first = fitNetwork(initial, items, hyperparameters.first, hyperparameters, random);
  const widened = items.map((item, index) => {
    const { sourceCount } = item;
    const { scores, shares } = scoreTable(first, unpacked(...item.tables), sourceCount);
    const order = item.order.toSorted(
      (a, b) => Number(a >= sourceCount) - Number(b >= sourceCount) || scores[b]! - scores[a]!,
    );
    return withColumns({ ...item, order }, contextOf(index, shares));
  });
  const network = Network.from(start?.second ?? first, namesIn(widened));
  return { first, second: fitNetwork(network, widened, hyperparameters.second, hyperparameters, random) };
}

/** Fits the ranker of units, then the ranker of files on top of it. */
export function fitLists(
  examples: readonly Example[],
  hyperparameters: Hyperparameters,
  random: Random,
  start?: ListModels,
): ListModels {
  const weightOf = weigher(examples);
  const itemOf = (example: Example, level: "units" | "files"): Item => {
    const { table, labels, sourceCount } = example[level];
    return { tables: [table], labels, sourceCount, order: [...labels.keys()], weight: weightOf(example) };
  };
  const units = fitList(
    examples.map((example) => itemOf(example, "units")),
    (index, shares) => unitContext(examples[index]!, shares),
    hyperparameters,
    random,
    start?.units,
  );
  const fileItems = examples.map((example) => {
    const shortlist = shortlistIn(example);
    return withColumns(itemOf(example, "files"), unitShareColumns(shortlist, scoreUnits(units, shortlist).shares));
  });
  const contextOf = (index: number, shares: Float64Array) => fileContext(examples[index]!, shares);
  return { units, files: fitList(fileItems, contextOf, hyperparameters, random, start?.files) };
}
