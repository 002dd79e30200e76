import { Network, type NetworkData, sigmoid } from "../../models/network.ts";
import { CALIBRATED_LISTS, type CalibratedList, type Ranker } from "../../models/ranker.ts";
import { rowOf } from "../../models/table.ts";
import { inFallingOrder } from "../../ranker/calibration.ts";
import { seeded } from "../dataset/random.ts";
import type { Claim } from "../evaluate/statistics.ts";
import { Label } from "./examples.ts";
import { logisticLoss } from "./gradient.ts";
import { optimize, randomNetwork } from "./optimizer.ts";
import type { HeldOutRanking, TopHits } from "./validation.ts";
import { weigher } from "./weights.ts";

/** With fewer issues, a list gets no confidence. */
const MIN_ISSUES = 20;
/** With fewer, a hidden layer would learn their noise. */
const ISSUES_FOR_HIDDEN = 1000;
const HIDDEN = 7;
const STEPS = 6000;
const SCHEDULE = { batch: 16, rate: 0.05, decay: 0.001 };

function fitOne(rankings: readonly HeldOutRanking[], list: CalibratedList): NetworkData | undefined {
  const weightOf = weigher(rankings.map(({ example }) => example));
  const groups = rankings.flatMap(({ example, tops }) =>
    tops
      .filter((top) => top.list === list)
      .map(({ table, labels }) => {
        const known = [...labels.keys()].filter((row) => labels[row] !== Label.unknown);
        const targets = known.map((row) => labels[row]!);
        const rows = known.map((row) => rowOf(table, row));
        return { names: table.names, rows, loss: logisticLoss(targets, weightOf(example)) };
      }),
  );
  if (groups.length < MIN_ISSUES) return undefined;
  const random = seeded(1);
  const network = randomNetwork(groups[0]!.names, groups.length < ISSUES_FOR_HIDDEN ? 0 : HIDDEN, random);
  const epochs = Math.min(60, Math.ceil((STEPS * SCHEDULE.batch) / groups.length));
  optimize(network, groups, (group) => [group], { ...SCHEDULE, epochs }, random);
  return network.toData();
}

/** A logistic fit per list, on rankings of issues that their ranker had not seen. */
export function fitCalibration(rankings: readonly HeldOutRanking[]): Ranker["calibration"] {
  const fitted = CALIBRATED_LISTS.map((list) => [list, fitOne(rankings, list)]);
  return Object.fromEntries(fitted.filter(([, network]) => network));
}

export function claimsOf(calibration: NetworkData, { table, labels }: TopHits, depth: number): Claim[] {
  const logits = Network.from(calibration, table.names).scoreAll(table);
  return inFallingOrder(Array.from(logits, sigmoid))
    .slice(0, depth)
    .map((chance, row): Claim => [chance, labels[row]!])
    .filter(([, label]) => label !== Label.unknown);
}
