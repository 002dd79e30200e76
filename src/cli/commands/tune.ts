import type { Command } from "commander";
import { readDataset } from "../../lab/dataset/instance.ts";
import { formatTuning } from "../../lab/output/training.ts";
import { tune } from "../../lab/train/tune.ts";
import { loadRanker, saveRanker } from "../../models/ranker.ts";
import { examples } from "../help.ts";
import { print } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, positiveInteger } from "../query-flags.ts";

interface Flags {
  readonly out: string;
  readonly seed: number;
  readonly repo?: string;
  readonly ranker?: string;
}

export function declare(command: Command): void {
  command
    .argument("<data>", "a JSON Lines data set, such as backtest --save writes")
    .requiredOption("--out <file>", "the ranker to write, if it gains on the newest issues")
    .option("--seed <n>", "the same seed and data give the same ranker", positiveInteger, 1)
    .addHelpText(
      "after",
      examples("wherefix backtest --last 200 --save fixes.jsonl", "wherefix tune fixes.jsonl --out ranker.json"),
    );
  addQueryFlags(command, { only: ["repo", "ranker"] }).action(runTune);
}

async function runTune(data: string, flags: Flags): Promise<void> {
  requireOwnOutput([data], flags.out);
  const start = loadRanker(flags.ranker);
  const tuning = await withProgress(async (control) =>
    tune({ ...control, instances: await readDataset(data), repo: flags.repo, start, seed: flags.seed }),
  );
  print(formatTuning(tuning));
  if (!tuning.ranker) return print("Tuning gained nothing, so no file was written.");
  await saveRanker(flags.out, tuning.ranker);
  print(`Wrote ${flags.out}, fitted to all the issues. Use it with --ranker.`);
}
