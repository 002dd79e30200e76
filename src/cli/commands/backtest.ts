import type { Command } from "commander";
import { writeAtomically } from "../../base/write-file.ts";
import { jsonLines } from "../../lab/dataset/json-lines.ts";
import { backtest, recentFixes } from "../../lab/evaluate/backtest.ts";
import { formatBacktest } from "../../lab/output/backtest.ts";
import { formatBacktestHtml } from "../../lab/output/backtest-html.ts";
import { examples } from "../help.ts";
import { note, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";

interface Flags extends QueryFlags {
  readonly last: number;
  readonly issues?: string;
  readonly html?: string;
  readonly save?: string;
  readonly json?: boolean;
}

export function declare(command: Command): void {
  command
    .option("--last <n>", "how many fixes to replay", positiveInteger, 50)
    .option("--rev <rev>", "take the fixes from this commit's history (default: HEAD)")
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
  addQueryFlags(command, { except: ["rev", "top", "snippets", "reasons"] }).action(runBacktest);
}

async function runBacktest(flags: Flags): Promise<void> {
  const { repo, last, issues } = flags;
  const settings = querySettings(flags);
  const found = await withProgress((control) => recentFixes({ ...control, repo, last, issues, settings }));
  if (found.fixes.length < last) note(`The history has only ${found.fixes.length} of the ${last} fixes asked for.`);
  // Before the replay, so that an interruption does not cost the issues that were fetched.
  if (flags.save) await writeAtomically(flags.save, jsonLines(found.fixes.toReversed()));

  const result = await withProgress((control) => backtest(found, control));
  if (flags.json) printJson(result);
  else print(formatBacktest(result));
  if (flags.html) await writeAtomically(flags.html, formatBacktestHtml(result));
  else if (!flags.json) print("For plots and each fix's rank, add --html FILE.");
}
