import { appendFile } from "node:fs/promises";
import type { Command } from "commander";
import { answerIssue } from "../../action/answer.ts";
import { issueOfEvent, runOfEvent } from "../../action/event.ts";
import { answerRun } from "../../action/failed-run.ts";
import { openingLine } from "../../format/hit.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { examples } from "../help.ts";
import { print, warn } from "../output.ts";
import { addQueryFlags, fraction, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";
import { withLocalizer } from "../with-localizer.ts";

interface Flags extends QueryFlags {
  readonly issue?: number;
  readonly minConfidence: number;
  readonly author: string;
}

/** Only action.yml calls this, and that holds its defaults. */
export function declare(command: Command): void {
  command
    .option("--issue <number>", "the issue (default: that of the workflow's event)", positiveInteger)
    .requiredOption("--min-confidence <chance>", "stay silent below this, from 0 to 1", fraction)
    .requiredOption("--author <login>", "whom GITHUB_TOKEN posts as")
    .addHelpText("after", examples("wherefix action --issue 12 --min-confidence 0.5 --author 'github-actions[bot]'"));
  addQueryFlags(command, { except: ["rev", "snippets", "reasons"] }).action(action);
}

/** The runner obeys commands in the log, so nothing of the issue is printed. */
async function action(flags: Flags): Promise<void> {
  // A permalink is true of a commit, not of what earlier steps left in the working tree.
  const settings = querySettings({ ...flags, rev: "HEAD" });
  const number = flags.issue ?? (await issueOfEvent());
  const run = number ? undefined : await runOfEvent();
  await withLocalizer(flags, async (localizer) => {
    const options = { ...flags, settings };
    const answer = number
      ? await answerIssue(number, localizer, options)
      : run && (await answerRun(run, localizer, options));
    if (!answer) {
      const { files } = await localizer.index(settings);
      await appendTo("GITHUB_OUTPUT", ["outcome=indexed"]);
      return print(`The event has no open issue to answer. Indexed ${count(files, "file")} for later runs.`);
    }
    const { outcome, confidence, best, commentUrl = "" } = answer;
    const verdict = `${run ? "Pull request" : "Issue"} ${answer.number}: ${outcome} (confidence ${confidence.toFixed(2)}, threshold ${flags.minConfidence}).`;
    await appendTo("GITHUB_OUTPUT", [
      `outcome=${outcome}`,
      `confidence=${confidence}`,
      `comment-url=${commentUrl}`,
      // A line break in a path would start another output.
      ...(best ? [`path=${printable(best.path)}`, `line=${openingLine(best) ?? 1}`] : []),
    ]);
    await appendTo("GITHUB_STEP_SUMMARY", [verdict, "", answer.text]);
    print(verdict);
    warn(answer.warnings);
  });
}

async function appendTo(variable: string, lines: readonly string[]): Promise<void> {
  const file = process.env[variable];
  if (file) await appendFile(file, `${lines.join("\n")}\n`);
}
