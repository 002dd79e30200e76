import { type Command, InvalidArgumentError, Option } from "commander";
import { addQueryFlags, positiveInteger } from "../query-flags.ts";
import { addSearchFlags } from "../search-flags.ts";
import { examples } from "./examples.ts";

function prices(text: string): number[] {
  if (!/^\d*\.?\d{1,9},\d*\.?\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give two prices, like 0.4,1.6.");
  return text.split(",").map(Number);
}

export function declareEval(command: Command): void {
  command
    .description("measure accuracy on issues whose fixes are known")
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
  addQueryFlags(command, { except: ["repo", "rev", "top", "snippets", "reasons"] }).action(async (data, flags) =>
    (await import("../commands/eval.ts")).runEval(data, flags),
  );
}
