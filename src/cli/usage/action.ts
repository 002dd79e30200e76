import type { Command } from "commander";
import { addQueryFlags, fraction, positiveInteger } from "../query-flags.ts";
import { examples } from "./examples.ts";

/** Only action.yml calls this, and that holds its defaults. */
export function declareAction(command: Command): void {
  command
    .description("answer an issue with a comment, inside a GitHub workflow")
    .option("--issue <number>", "the issue (default: that of the workflow's event)", positiveInteger)
    .requiredOption("--min-confidence <chance>", "stay silent below this, from 0 to 1", fraction)
    .requiredOption("--author <login>", "whom GITHUB_TOKEN posts as")
    .addHelpText("after", examples("wherefix action --issue 12 --min-confidence 0.5 --author 'github-actions[bot]'"));
  addQueryFlags(command, { except: ["rev", "snippets", "reasons"] }).action(async (flags) =>
    (await import("../commands/action.ts")).action(flags),
  );
}
