import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { seeded } from "../../src/lab/dataset/random.ts";
import { calibrationError } from "../../src/lab/evaluate/statistics.ts";
import { logisticLoss } from "../../src/lab/train/gradient.ts";
import { optimize } from "../../src/lab/train/optimizer.ts";
import { Network, type NetworkData } from "../../src/models/network.ts";
import { rowOf } from "../../src/models/table.ts";
import { type CalibratedList, chancesBy, standingTable } from "../../src/pipelines/llm/ask/calibration.ts";
import { firstClaims, type IssueRecord, readRecords } from "./records.ts";

const MODEL_FILE = "models/opinions.json";
const SCHEDULE = { epochs: 200, batch: 16, rate: 0.05, decay: 0 };
const FOLDS = 5;

/** The model is taken at its word, and what it does not name is unlikely. This weighs as much as so many issues. */
const PRIOR: NetworkData = {
  inputs: { stated: [1], unnamed: [-3.5], "unnamed.rank": [-0.8] },
  biases: [0],
  outputs: [],
};
const PRIOR_ISSUES = 15;

function fitted(records: readonly IssueRecord[], list: CalibratedList): NetworkData {
  const answered = records.map((record) => record[list]).filter((entries) => entries[0]?.stated !== undefined);
  const trust = answered.length / (answered.length + PRIOR_ISSUES);
  const groups = answered.map((entries) => {
    const table = standingTable(entries);
    const targets = chancesBy(PRIOR, entries).map(
      (prior, i) => trust * Number(entries[i]!.isEdited) + (1 - trust) * prior,
    );
    return { rows: entries.map((_, row) => rowOf(table, row)), loss: logisticLoss(targets, 1) };
  });
  const network = Network.from(PRIOR, standingTable([]).names);
  optimize(network, groups, (group) => [group], SCHEDULE, seeded(1));
  return network.toData();
}

/** Each repository's issues are judged by a fit that did not see them. */
function heldOutError(records: readonly IssueRecord[], list: CalibratedList): number {
  const repositories = [...new Set(records.map(({ repo }) => repo))].sort();
  const foldOf = ({ repo }: IssueRecord) => repositories.indexOf(repo) % FOLDS;
  const claims = Array.from({ length: FOLDS }, (_, fold) => {
    const others = records.filter((record) => foldOf(record) !== fold);
    const own = records.filter((record) => foldOf(record) === fold);
    return firstClaims(own, list, fitted(others, list));
  });
  return calibrationError(claims.flat());
}

/** Fits the confidences of `--rerank ask` to the finished issues of some runs, which must be of training issues. */
export async function fit(runs: readonly string[]): Promise<void> {
  const records = (await Promise.all(runs.map((run) => readRecords(join(run, "records.jsonl"))))).flat();
  if (records.length === 0) throw new Error(`There is no records.jsonl in ${runs.join(" or ")}.`);
  const lists = ["places", "files"] as const;
  const calibration = Object.fromEntries(lists.map((list) => [list, fitted(records, list)]));
  await writeFile(MODEL_FILE, `${JSON.stringify(calibration)}\n`);
  console.log(`Wrote ${MODEL_FILE} from ${records.length} issues. Calibration error of the first entry:`);
  for (const list of lists) {
    const stated = calibrationError(firstClaims(records, list, PRIOR)).toFixed(3);
    console.log(`${list}: ${heldOutError(records, list).toFixed(3)} on repositories left out; ${stated} as stated`);
  }
}
