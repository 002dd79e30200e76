import { type Command, Option } from "commander";
import { addQueryFlags } from "../query-flags.ts";
import { addSearchQueryFlags } from "../search-flags.ts";
import { examples } from "./examples.ts";

export const FORMATS = ["text", "json", "markdown", "sarif", "quickfix"] as const;

/** The main command, which has no name. */
export function declareLocate(program: Command): void {
  // Variadic only so that stray words get a better message than commander's.
  program.argument("[report...]", "a file, - or piped input, a GitHub issue's URL, or the text itself in quotes");
  addSearchQueryFlags(addQueryFlags(program))
    .usage("[options] [report]\n       wherefix <command> [options]")
    .addOption(new Option("--format <name>", "how to print the result").choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .addOption(new Option("--batch", "read many reports, and print their results, as JSON Lines").conflicts("format"))
    .addHelpText(
      "after",
      examples(
        "wherefix issue.md",
        'wherefix "Totals are wrong when a discount is missing" --repo ../shop',
        "wherefix https://github.com/OWNER/NAME/issues/123",
        "pytest 2>&1 | wherefix --top 3",
        "wherefix crash.log --rev v2.3.1 --exclude 'legacy/**' --json",
        "wherefix why src/rates.py:RateTable.band issue.md",
      ),
    )
    .addHelpText("after", "\nExit code: 0 ranked, 2 bad input, 1 any other failure.")
    .action(async (words, flags) => (await import("../commands/locate.ts")).locate(words, flags, program));
}
