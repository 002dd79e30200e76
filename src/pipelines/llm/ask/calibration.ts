// A model's stated chances are not calibrated. A logistic fit on recorded replies makes them so: see models/opinions.md.
import fitted from "../../../../models/opinions.json" with { type: "json" };
import { Network, type NetworkData, sigmoid } from "../../../models/network.ts";
import { type Table, tableOf } from "../../../models/table.ts";

/** An entry of a list after the model's reply. */
export interface Standing {
  /** The chance that the model stated. It has none if the model did not name it. */
  readonly stated?: number;
  readonly isAddition?: boolean;
  /** From 1, before the reply. It has none if the first ranking missed it. */
  readonly earlierRank?: number;
}

export type CalibratedList = "places" | "files";

/** About where a first ranking ends. */
const UNRANKED = 1000;
/** No statement is taken for surer than this. */
const LEAST_DOUBT = 0.01;

function logit(chance: number): number {
  const bounded = Math.min(1 - LEAST_DOUBT, Math.max(LEAST_DOUBT, chance));
  return Math.log(bounded / (1 - bounded));
}

/** A row for each entry of a list, in which those that the model named come first. */
export function standingTable(list: readonly Standing[]): Table {
  const named = list.filter(({ stated }) => stated !== undefined).length;
  const column = (name: string, ifNamed: boolean, value: (entry: Standing, position: number) => number) => ({
    name,
    values: list.map((entry, position) => (position < named === ifNamed ? value(entry, position) : 0)),
  });
  return tableOf(list.length, [
    column("stated", true, ({ stated }) => logit(stated!)),
    column("first", true, (_, position) => Number(position === 0)),
    column("addition", true, ({ isAddition }) => Number(isAddition)),
    column("earlierRank", true, ({ earlierRank = UNRANKED }) => Math.log(earlierRank) / Math.log(UNRANKED)),
    column("unnamed", false, () => 1),
    column("unnamed.rank", false, (_, position) => Math.log(position - named + 1)),
    column("unnamed.bestStated", false, () => list[0]!.stated ?? 0),
  ]);
}

export function chancesBy(calibration: NetworkData, list: readonly Standing[]): number[] {
  const table = standingTable(list);
  return Array.from(Network.from(calibration, table.names).scoreAll(table), sigmoid);
}

export const CALIBRATION: Readonly<Record<CalibratedList, NetworkData>> = fitted;
