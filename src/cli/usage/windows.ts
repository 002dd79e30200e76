import { type Command, Option } from "commander";
import { addQueryFlags, positiveInteger } from "../query-flags.ts";
import { examples } from "./examples.ts";

export function declareWindows(command: Command): void {
  command
    .description("make prompts for training an LLM reranker, or score one on them")
    .addHelpText(
      "after",
      examples(
        "wherefix windows make mined.jsonl --out windows.jsonl",
        "wherefix windows score held-out.jsonl --llm-url URL --llm-model NAME",
      ),
    );
  command
    .command("make")
    .description("write the prompts of --rerank sliding, with their answers")
    .argument("<data...>", "JSON Lines from wherefix mine")
    .requiredOption("--out <file>", "the JSON Lines to write")
    .option("--size <n>", "functions a window", positiveInteger, 10)
    .option("--tokens <n>", "estimated tokens a window; longer texts are cut", positiveInteger, 12_288)
    .addOption(new Option("--text <form>", "of reports and functions").choices(["full", "sketch"]).default("full"))
    .addOption(
      new Option("--negatives <source>", "a row's own, or what the repository's other fixes edited")
        .choices(["mined", "other-fixes"])
        .default("mined"),
    )
    .option("--filter <k>", "only for positives that the first stage ranked in its best k", positiveInteger)
    .option("--rotate", "write each window once for every place of the edited function")
    .option("--seed <n>", "the same seed and data give the same windows", positiveInteger, 1)
    .action(async (data, flags) => (await import("../commands/windows.ts")).runMakeWindows(data, flags));
  const score = command
    .command("score")
    .description("measure how often a model puts the edited function first")
    .argument("<windows>", "JSON Lines from wherefix windows make");
  addQueryFlags(score, { only: ["llmUrl", "llmModel", "llmTimeout"] }).action(async (file, flags) =>
    (await import("../commands/windows.ts")).runScoreWindows(file, flags),
  );
}
