import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { readRows } from "../../src/lab/dataset/json-lines.ts";
import { type Claim, calibrationError, mean, quantile } from "../../src/lab/evaluate/statistics.ts";
import type { NetworkData } from "../../src/models/network.ts";
import { CALIBRATION, type CalibratedList, chancesBy } from "../../src/pipelines/llm/ask/calibration.ts";
import { inFallingOrder } from "../../src/ranker/calibration.ts";
import { share } from "./issues.ts";

const entry = z.object({
  stated: z.optional(z.number()),
  isAddition: z.optional(z.boolean()),
  earlierRank: z.optional(z.int()),
  isEdited: z.boolean(),
});

const record = z.object({
  instance_id: z.string(),
  repo: z.string(),
  calls: z.int(),
  inputTokens: z.int(),
  /** The heads of the lists after the model's last reply. */
  places: z.array(entry),
  files: z.array(entry),
  /** Function Acc@10, where the fix edits a function. */
  hasAllFunctions: z.optional(z.boolean()),
  /** The rank of the first edited place before the model was asked. */
  rankBefore: z.optional(z.int()),
});

/** What became of one issue. It holds no text of the report or the code. */
export type IssueRecord = z.output<typeof record>;

export async function readRecords(file: string): Promise<IssueRecord[]> {
  return existsSync(file) ? readRows(file, record) : [];
}

/** The confidence of a list's first entry, and whether that is edited. */
export function firstClaims(records: readonly IssueRecord[], list: CalibratedList, calibration: NetworkData): Claim[] {
  return records
    .map((one) => one[list])
    .filter((entries) => entries[0]?.stated !== undefined)
    .map((entries) => [inFallingOrder(chancesBy(calibration, entries))[0]!, Number(entries[0]!.isEdited)]);
}

export function printFigures(records: readonly IssueRecord[], isAlone: boolean): void {
  const within = (depth: number) =>
    share(records.map(({ places }) => places.slice(0, depth).some((one) => one.isEdited)));
  const before = (depth: number) =>
    isAlone ? "" : `; without the model ${share(records.map(({ rankBefore = Infinity }) => rankBefore <= depth))}`;
  const tokens = records.map(({ inputTokens }) => inputTokens);
  console.log(
    `Model-answered${isAlone ? ", from the report alone" : ", and an upper bound if it knows the projects"}:`,
  );
  console.log(`An edited place first: ${within(1)}${before(1)}`);
  console.log(`An edited place in the first ten: ${within(10)}${before(10)}`);
  console.log(`Function Acc@10: ${share(records.flatMap(({ hasAllFunctions }) => hasAllFunctions ?? []))}`);
  if (isAlone) return;
  console.log(`Input tokens: median ${quantile(tokens, 0.5)}, mean ${Math.round(mean(tokens))}`);
  console.log(`Calls: mean ${mean(records.map(({ calls }) => calls)).toFixed(2)}`);
  const error = calibrationError(firstClaims(records, "places", CALIBRATION.places));
  console.log(`Calibration error of the first place: ${error.toFixed(3)}`);
}
