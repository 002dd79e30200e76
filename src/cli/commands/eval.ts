import { WherefixError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { datasetFile } from "../../lab/dataset/benchmarks.ts";
import { locateClones } from "../../lab/dataset/clones.ts";
import { readDataset } from "../../lab/dataset/instance.ts";
import { jsonLines } from "../../lab/dataset/json-lines.ts";
import type { LabelOptions } from "../../lab/dataset/labels.ts";
import { compareRuns } from "../../lab/evaluate/compare.ts";
import { evaluate } from "../../lab/evaluate/run.ts";
import { type SplitOptions, selectIssues } from "../../lab/evaluate/split.ts";
import { summarize } from "../../lab/evaluate/summary.ts";
import { writeTrec } from "../../lab/evaluate/trec.ts";
import { formatComparison, formatSummary } from "../../lab/output/evaluation.ts";
import { print, printJson } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";

interface EvalFlags extends QueryFlags, SplitOptions {
  readonly repos?: string;
  readonly clone: boolean;
  readonly out?: string;
  readonly limit?: number;
  readonly saveIssues?: string;
  readonly labels: LabelOptions["rule"];
  readonly codeLabels?: boolean;
  readonly predictions?: string;
  readonly byRepository?: boolean;
  readonly seen?: string[];
  readonly trec?: string;
  readonly compare?: string[];
  readonly prices?: [number, number];
  readonly json?: boolean;
}

export async function runEval(data: string | undefined, flags: EvalFlags): Promise<void> {
  if (data && !flags.compare) return score(data, flags);
  if (data || flags.compare?.length !== 2) {
    throw new WherefixError("invalid-option", 'Give one data set, or "--compare A B" with two folders of --out.');
  }
  const comparison = await compareRuns(flags.compare[0]!, flags.compare[1]!);
  if (flags.json) printJson(comparison);
  else print(formatComparison(comparison));
}

async function score(data: string, flags: EvalFlags): Promise<void> {
  if (flags.saveIssues) requireOwnOutput([data], flags.saveIssues, "--save-issues");
  if (flags.trec) requireOwnOutput([data], flags.trec, "--trec");
  const settings = querySettings(flags);
  const instances = selectIssues(await readDataset(await datasetFile(data)), flags).slice(0, flags.limit);
  if (flags.saveIssues) return writeAtomically(flags.saveIssues, jsonLines(instances));
  const seen = flags.seen && (await Promise.all(flags.seen.map(readDataset))).flat().map(({ repo }) => repo);
  const run = await withProgress(async (control) =>
    evaluate({
      ...control,
      instances,
      clones: await locateClones(flags.repos, { ...control, clone: flags.clone }),
      settings,
      searchUrl: flags.searchUrl,
      labels: { rule: flags.labels, codeOnly: flags.codeLabels },
      predictions: flags.predictions,
      out: flags.out,
    }),
  );
  const summary = summarize(run, { byRepository: flags.byRepository, seen, prices: flags.prices });
  if (flags.json) printJson(summary);
  else print(formatSummary(summary));
  if (flags.trec) await writeTrec(flags.trec, run);
}
