import { Network, type NetworkData } from "../../models/network.ts";
import type { Ranker } from "../../models/ranker.ts";
import { rowOf } from "../../models/table.ts";
import { calibrationTable, chancesOf, inFallingOrder } from "../../ranker/calibration.ts";
import { seeded } from "../dataset/random.ts";
import { logisticLoss } from "./gradient.ts";
import { optimize } from "./optimizer.ts";
import type { Calibrated, HeldOutRanking, TopHits } from "./validation.ts";

export const CALIBRATED: readonly Calibrated[] = ["functions", "classes", "files", "tests", "testUnits"];
/** With fewer issues, a list gets no confidence. */
const MIN_ISSUES = 20;
const SCHEDULE = { epochs: 60, batch: 16, rate: 0.1, decay: 0 };
const BINS = 10;

export function headsOf(trials: readonly HeldOutRanking[], list: Calibrated): TopHits[] {
  return trials.flatMap(({ heads }) => heads[list] ?? []);
}

function fitOne(heads: readonly TopHits[]): NetworkData {
  const network = new Network(calibrationTable([]).names, 0);
  const groups = heads.map(({ suspects, edited }) => {
    const table = calibrationTable(suspects);
    return { rows: suspects.map((_, row) => rowOf(table, row)), loss: logisticLoss(edited, 1) };
  });
  optimize(network, groups, (group) => [group], SCHEDULE, seeded(1));
  return network.toData();
}

/** A logistic fit per list, on rankings of issues that their ranker had not seen. */
export function fitCalibration(trials: readonly HeldOutRanking[]): Ranker["calibration"] {
  const lists = CALIBRATED.filter((list) => headsOf(trials, list).length >= MIN_ISSUES);
  return Object.fromEntries(lists.map((list) => [list, fitOne(headsOf(trials, list))]));
}

/** A confidence that was shown, and whether the hit was right. */
export type Claim = readonly [chance: number, edited: number];

export function claimsOf(calibration: NetworkData, heads: readonly TopHits[], depth: number): Claim[] {
  return heads.flatMap(({ suspects, edited }) =>
    inFallingOrder(chancesOf(calibration, suspects))
      .slice(0, depth)
      .map((chance, i): Claim => [chance, edited[i]!]),
  );
}

/** The expected calibration error: the gap between confidence and accuracy, averaged over ten bins by their size. */
export function calibrationError(claims: readonly Claim[]): number {
  const gaps = new Float64Array(BINS + 1);
  for (const [chance, edited] of claims) gaps[Math.floor(chance * BINS)]! += chance - edited;
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / claims.length;
}
