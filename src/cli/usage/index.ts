import type { Command } from "commander";
import { ENCODER_OPTIONS } from "../../options/options.ts";
import { addQueryFlags } from "../query-flags.ts";
import { addSearchFlags } from "../search-flags.ts";
import { examples } from "./examples.ts";

export function declareIndex(command: Command): void {
  command.description("index a repository now, instead of at its first query");
  addQueryFlags(command, {
    only: [
      "repo",
      "rev",
      "pipeline",
      "tests",
      "history",
      "include",
      "exclude",
      ...ENCODER_OPTIONS,
      "crossEncoder",
      "keywordModel",
    ],
    // The vectors of an index do not depend on it.
    except: ["queryPrefix"],
  });
  addSearchFlags(command, "send the code to this server", "its name there (default: its origin's path, or its folder)")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix index",
        "wherefix index --repo ../shop --rev v2.3.1",
        "wherefix index --search-url http://localhost:9200 --repo ../shop --name shop",
      ),
    )
    .action(async (flags) => (await import("../commands/index.ts")).index(flags));
}
