import { type Command, Option } from "commander";
import { writeAtomically } from "../../base/write-file.ts";
import { jsonLines } from "../../lab/dataset/json-lines.ts";
import { backtest, recentFixes } from "../../lab/evaluate/backtest.ts";
import { replayFix } from "../../lab/evaluate/replay.ts";
import { formatBacktest, formatReplay } from "../../lab/output/backtest.ts";
import { formatBacktestHtml } from "../../lab/output/backtest-html.ts";
import { examples } from "../help.ts";
import { note, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";
import { retyped } from "../retyped.ts";
import { outputScreen } from "../screen.ts";

interface Flags extends QueryFlags {
  readonly last: number;
  readonly issues?: string;
  readonly html?: string;
  readonly save?: string;
  readonly replay?: string;
  readonly json?: boolean;
}

const OF_MANY_FIXES = ["last", "rev", "html", "save"];

export function declare(command: Command): void {
  command
    .option("--last <n>", "how many fixes to replay", positiveInteger, 50)
    .option("--rev <rev>", "take the fixes from this commit's history (default: HEAD)")
    .option("--issues <owner/name>", "take the reports from the GitHub issues that the fixes closed")
    .option("--html <file>", "write a page that explains each miss")
    .option("--save <file>", "write the fixes as a data set, for tune and eval")
    .addOption(
      new Option("--replay <commit>", "show one fix's ranking, and where its code stood").conflicts(OF_MANY_FIXES),
    )
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix backtest --html backtest.html",
        "wherefix backtest --last 200 --issues OWNER/NAME --save fixes.jsonl",
      ),
    );
  addQueryFlags(command, { except: ["rev", "top", "snippets", "reasons"] }).action((flags: Flags) =>
    flags.replay ? runReplay(flags.replay, flags) : runBacktest(flags, command),
  );
}

async function runReplay(commit: string, flags: Flags): Promise<void> {
  const { repo, issues } = flags;
  const settings = querySettings(flags);
  const replayed = await withProgress((control) => replayFix(commit, { ...control, repo, issues, settings }));
  if (flags.json) printJson(replayed);
  else print(formatReplay(replayed, await outputScreen()));
}

async function runBacktest(flags: Flags, command: Command): Promise<void> {
  const { repo, last, issues } = flags;
  const settings = querySettings(flags);
  const found = await withProgress((control) => recentFixes({ ...control, repo, last, issues, settings }));
  if (found.fixes.length < last) note(`The history has only ${found.fixes.length} of the ${last} fixes asked for.`);
  // Before the replay, so that an interruption does not cost the issues that were fetched.
  if (flags.save) await writeAtomically(flags.save, jsonLines(found.fixes.toReversed()));

  const result = await withProgress((control) => backtest(found, control));
  if (flags.json) printJson(result);
  else print(formatBacktest(result, await outputScreen()));
  if (flags.html)
    await writeAtomically(flags.html, formatBacktestHtml(result, retyped(command, [...OF_MANY_FIXES, "json"])));
  else if (!flags.json) print("To see each miss, add --html FILE.");
}
