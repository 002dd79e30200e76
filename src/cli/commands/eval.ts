import { type Command, InvalidArgumentError, Option } from "commander";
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
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";
import { addSearchFlags } from "../search-flags.ts";

function prices(text: string): number[] {
  if (!/^\d*\.?\d{1,9},\d*\.?\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give two prices, like 0.4,1.6.");
  return text.split(",").map(Number);
}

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

export function declare(command: Command): void {
  command
    .argument("[data]", "a JSON Lines data set, swe-bench-lite or loc-bench")
    .option("--repos <dir>", "a clone, a folder of clones, or a mapping file (default: in the cache)")
    .option("--no-clone", "skip the issues of a repository that is not there")
    .option("--out <dir>", "save predictions here, and resume from them")
    .option("--limit <n>", "take only the first n issues", positiveInteger)
    .addOption(new Option("--split <how>", "divide each repository's issues 70:10:20").choices(["random", "time"]))
    .addOption(
      new Option("--part <name>", "which part of --split to take (default: test)").choices([
        "train",
        "validation",
        "test",
      ]),
    )
    .option("--sample <n>", "take n issues at random", positiveInteger)
    .option("--seed <n>", "for --split and --sample (default: 1)", positiveInteger)
    .option("--save-issues <file>", "write the chosen issues as a data set, and run nothing")
    .addOption(
      new Option("--labels <rule>", "where labels come from")
        .choices(["published", "patch", "removed-lines"])
        .default("published"),
    )
    .option("--code-labels", "drop tests and documents from published labels")
    .option("--predictions <file>", "score another tool's rankings")
    .option("--by-repository", "add figures for each repository")
    .option("--seen <file...>", "split by whether a repository occurs in these data sets")
    .option("--trec <file>", "write TREC runs and judgements")
    .option("--compare <dir...>", "compare two saved runs on paired issues")
    .option("--prices <in,out>", "of a million input and output tokens, for the cost per issue", prices)
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix eval issues.jsonl --repos clones --out runs/fast",
        "wherefix eval swe-bench-lite --limit 20",
        "wherefix eval --compare runs/fast runs/bm25",
      ),
    );
  addSearchFlags(command, "send each issue's commit to this server, and query that");
  addQueryFlags(command, { except: ["repo", "rev", "top", "snippets", "reasons"] }).action(runEval);
}

async function runEval(data: string | undefined, flags: EvalFlags): Promise<void> {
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
