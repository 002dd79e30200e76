import { Network, sigmoid } from "../models/network.ts";
import type { CalibratedList, ListName, Ranker } from "../models/ranker.ts";
import { cellAt, type Table, tableOf } from "../models/table.ts";
import { type Entry, levelOf, type Ordering } from "./ordering.ts";

/** Shares are relative, so these say how much the best of them is worth, and for what kind of code. */
const CONTEXT = [
  "size/reportSize",
  "size/reportFrames",
  "size/repositorySize",
  "size/isStretch",
  "size/isOther",
  "size/lines",
  "size/fileTerms",
  "words/body.odds.size",
  "context/file.odds.size",
  "name-words/path.asPlace.size",
];

/** Test code's shares are of the tests alone, so it has its own calibration even in a mixed list. */
export function calibratedAs(list: ListName, isTest: boolean): CalibratedList {
  if (!isTest) return list;
  return levelOf(list) === "files" ? "tests" : "testUnits";
}

/** What the chances of some hits are estimated from. They are all source or all tests, best first. */
export function calibrationTable({ scored, shortlist }: Ordering, list: ListName, entries: readonly Entry[]): Table {
  const level = levelOf(list);
  const { shares, followed, table } = scored[level];
  const logOf = (share: number) => Math.log(share + 1e-9) / 4;
  const fileShare = ({ row }: Entry) => (level === "files" ? 1 : (scored.files.shares[shortlist.fileRows[row]!] ?? 0));
  const entropy = entries.reduce((sum, { totalShare }) => sum - totalShare * logOf(totalShare), 0);
  const features: Record<string, (entry: Entry) => number> = {
    logShare: ({ row }) => logOf(shares[row]!),
    share: ({ row }) => shares[row]!,
    logTotalShare: ({ totalShare }) => logOf(totalShare),
    highest: () => shares[entries[0]!.row]!,
    entropy: () => entropy,
    fileShare,
    pointed: ({ row }) => Number(followed?.row === row),
    pointedLogShare: ({ row }) => (followed?.row === row ? logOf(shares[row]!) : 0),
  };
  const context = CONTEXT.filter((name) => table.names.includes(name)).map((name) => {
    const column = table.names.indexOf(name);
    return { name, values: entries.map(({ row }) => cellAt(table, row, column)) };
  });
  const own = Object.entries(features).map(([name, feature]) => ({ name, values: entries.map(feature) }));
  return tableOf(entries.length, [...own, ...context]);
}

/** Each hit's chance of being edited by the fix; nothing if the ranker has no calibration for the list. */
export function chancesOf(
  calibration: Ranker["calibration"],
  ordering: Ordering,
  list: ListName,
): number[] | undefined {
  const chances = new Map<Entry, number>();
  for (const isTest of [false, true]) {
    const entries = ordering.lists[list].filter((entry) => entry.isTest === isTest);
    if (entries.length === 0) continue;
    const model = calibration[calibratedAs(list, isTest)];
    if (!model) return undefined;
    const table = calibrationTable(ordering, list, entries);
    const logits = Network.from(model, table.names).scoreAll(table);
    for (const [i, entry] of entries.entries()) chances.set(entry, sigmoid(logits[i]!));
  }
  return inFallingOrder(ordering.lists[list].map((entry) => chances.get(entry)!));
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
