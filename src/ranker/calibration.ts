import { Network, type NetworkData, sigmoid } from "../models/network.ts";
import { type Table, tableOf } from "../models/table.ts";

export interface Suspect {
  /** Its share of its list's suspicion. */
  readonly share: number;
  /** Whether the report points plainly at it. */
  readonly isPointed: boolean;
}

/** What a hit's chance is estimated from. */
export function calibrationTable(suspects: readonly Suspect[]): Table {
  const highest = Math.max(0, ...suspects.map(({ share }) => share));
  const logShare = ({ share }: Suspect) => Math.log(share + 1e-9) / 4;
  return tableOf(suspects.length, [
    { name: "logShare", values: suspects.map(logShare) },
    { name: "share", values: suspects.map(({ share }) => share) },
    { name: "highest", values: suspects.map(() => highest) },
    { name: "pointed", values: suspects.map(({ isPointed }) => Number(isPointed)) },
    { name: "pointedLogShare", values: suspects.map((suspect) => (suspect.isPointed ? logShare(suspect) : 0)) },
  ]);
}

/** Each hit's own chance of being edited by the fix. */
export function chancesOf(calibration: NetworkData, suspects: readonly Suspect[]): number[] {
  const table = calibrationTable(suspects);
  return Array.from(Network.from(calibration, table.names).scoreAll(table), sigmoid);
}

/**
 * Makes chances fall along a list without changing their sum, by averaging the runs that rise (pool adjacent
 * violators), so that a confidence never contradicts the order.
 */
export function inFallingOrder(chances: readonly number[]): number[] {
  const runs: { mean: number; size: number }[] = [];
  for (const chance of chances) {
    let run = { mean: chance, size: 1 };
    while (runs.length > 0 && runs.at(-1)!.mean < run.mean) {
      const before = runs.pop()!;
      const size = before.size + run.size;
      run = { mean: (before.mean * before.size + run.mean * run.size) / size, size };
    }
    runs.push(run);
  }
  return runs.flatMap(({ mean, size }) => new Array<number>(size).fill(mean));
}
