// Fits and measures the routing model. It is linear: a thousand issues teach no more than that.
import { seeded } from "../../src/lab/dataset/random.ts";
import { calibrationError, wilson } from "../../src/lab/evaluate/statistics.ts";
import { listwiseLoss } from "../../src/lab/train/gradient.ts";
import { optimize, type Schedule } from "../../src/lab/train/optimizer.ts";
import { Network, type NetworkData } from "../../src/models/network.ts";
import { rowOf, type Table } from "../../src/models/table.ts";
import { chancesOf } from "../../src/opensearch/routing/route.ts";
import type { Row } from "../table.ts";

const SCHEDULE: Schedule = { epochs: 30, batch: 16, rate: 0.05, decay: 0.005 };
const SURE = 0.9;

/** One issue among its candidate repositories. */
export interface Example {
  readonly table: Table;
  /** The row of its own repository, or -1 if that was no candidate. */
  readonly right: number;
  /** Whether the text holds its project's name anywhere. */
  readonly isNamed: boolean;
}

export function fitRouting(examples: readonly Example[]): NetworkData {
  const groups = examples
    .filter(({ right }) => right >= 0)
    .map(({ table, right }) => {
      const others = Array.from({ length: table.rows }, (_, row) => row).filter((row) => row !== right);
      return { rows: [right, ...others].map((row) => rowOf(table, row)), loss: listwiseLoss(1, [], 1) };
    });
  const network = new Network(examples[0]!.table.names, 0);
  optimize(network, groups, (group) => [group], SCHEDULE, seeded(1));
  return network.toData();
}

function outcomeOf({ table, right, isNamed }: Example, model: NetworkData) {
  const chances = chancesOf(table, model);
  // A tie counts against the right repository.
  const place = right < 0 ? Infinity : chances.filter((chance) => chance >= chances[right]!).length;
  return { place, isNamed, confidence: Math.max(0, ...chances) };
}

export function rowsOf(title: string, examples: readonly Example[], model: NetworkData): Row[] {
  const outcomes = examples.map((example) => outcomeOf(example, model));
  const groups = {
    All: outcomes,
    "That hold their project's name": outcomes.filter(({ isNamed }) => isNamed),
    "That do not": outcomes.filter(({ isNamed }) => !isNamed),
    "With a first confidence above 90%": outcomes.filter(({ confidence }) => confidence > SURE),
  };
  const percent = (share: number) => (100 * share).toFixed(1);
  return Object.entries(groups).map(([label, group]) => {
    const within = (places: number) => {
      const { value, low, high } = wilson(group.map(({ place }) => Number(place <= places)));
      return `${percent(value)}% (${percent(low)}–${percent(high)})`;
    };
    const error = calibrationError(group.map(({ confidence, place }) => [confidence, Number(place === 1)]));
    const figures = { First: within(1), "Among three": within(3), "Calibration error": `${percent(error)}%` };
    return { table: title, cells: { Issues: label, Number: `${group.length}`, ...figures } };
  });
}
