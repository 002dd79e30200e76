import { type Command, Option } from "commander";
import { ENCODER_OPTIONS } from "../../options/options.ts";
import { addQueryFlags, positiveInteger } from "../query-flags.ts";
import { examples } from "./examples.ts";

export function declareTrain(command: Command): void {
  command
    .description("train a ranker on fixed issues of several repositories")
    .argument("<data...>", "JSON Lines data sets")
    .requiredOption("--out <file>", "the ranker to write; its model card goes beside it, as .md")
    .option("--repos <dir>", "a clone, a folder of clones, or a mapping file (default: in the cache)")
    .option("--no-clone", "skip the issues of a repository that is not there")
    .option("--seed <n>", "the same seed and data give the same ranker", positiveInteger, 1)
    .option("--ablate", "also measure what each group of signals is worth")
    .addOption(
      new Option("--pipeline <name>", "the one that will use the ranker").choices(["fast", "deep"]).default("fast"),
    )
    .option("--ranker <file>", "for deep: the ranker to go on from (default: the bundled one of fast)")
    .addHelpText("after", examples("wherefix train python.jsonl rust.jsonl --repos clones --out ranker.json"));
  addQueryFlags(command, { only: ENCODER_OPTIONS }).action(async (data, flags) =>
    (await import("../commands/train.ts")).runTrain(data, flags),
  );
}

export function declareTune(command: Command): void {
  command
    .description("fit the ranker to one repository's own fixed issues")
    .argument("<data>", "a JSON Lines data set, such as backtest --save writes")
    .requiredOption("--out <file>", "the ranker to write, if it gains on the newest issues")
    .option("--seed <n>", "the same seed and data give the same ranker", positiveInteger, 1)
    .addHelpText(
      "after",
      examples("wherefix backtest --last 200 --save fixes.jsonl", "wherefix tune fixes.jsonl --out ranker.json"),
    );
  addQueryFlags(command, { only: ["repo", "ranker"] }).action(async (data, flags) =>
    (await import("../commands/train.ts")).runTune(data, flags),
  );
}
