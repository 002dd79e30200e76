import type { Command } from "commander";
import { addQueryFlags, positiveInteger } from "../query-flags.ts";
import { examples } from "./examples.ts";

export function declareBacktest(command: Command): void {
  command
    .description("measure accuracy on this repository's own last fixes")
    .option("--last <n>", "how many fixes to replay", positiveInteger, 50)
    .option("--issues <owner/name>", "take the reports from the GitHub issues that the fixes closed")
    .option("--html <file>", "write a report with plots")
    .option("--save <file>", "write the fixes as a data set, for tune and eval")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix backtest --html backtest.html",
        "wherefix backtest --last 200 --issues OWNER/NAME --save fixes.jsonl",
      ),
    );
  addQueryFlags(command, { except: ["top", "snippets", "reasons"] }).action(async (flags) =>
    (await import("../commands/backtest.ts")).runBacktest(flags),
  );
}
