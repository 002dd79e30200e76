import type { Command } from "commander";
import { GROUPS, optionIn } from "./help.ts";

const forRuns = optionIn(GROUPS.runs);

/** What is known of one failure beyond its report, for the commands that answer a single one. */
export function addRunFlags(command: Command): Command {
  const repeatable = (file: string, earlier: string[] = []) => [...earlier, file];
  return command
    .addOption(forRuns("--since <rev>", "the commit, branch or tag at which it last worked"))
    .addOption(forRuns("--coverage <file>", "the coverage of the failing test or script"))
    .addOption(
      forRuns("--coverage-passing <file>", "the coverage of passing tests (repeatable)").argParser(repeatable),
    );
}
