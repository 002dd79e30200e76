import type { Command } from "commander";
import { addQueryFlags } from "../query-flags.ts";
import { addSearchFlags } from "../search-flags.ts";
import { examples } from "./examples.ts";

export function declareWhy(command: Command): void {
  command
    .description("show where some code ranked and why, or which rule left it out")
    .argument("<path[:name|:line]>", "a file, or a class or function in it")
    .argument("[report]", "as for the main command");
  addQueryFlags(command, { except: ["top"] });
  addSearchFlags(command, "ask this server, which needs no clone", "the repository there")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples("wherefix why src/rates.py issue.md", "wherefix why src/rates.py:RateTable.band issue.md"),
    )
    .action(async (target, report, flags) => (await import("../commands/why.ts")).why(target, report, flags));
}
