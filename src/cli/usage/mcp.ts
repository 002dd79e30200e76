import type { Command } from "commander";
import { localOptions } from "../../options/options.ts";
import { addQueryFlags, positiveInteger, type QueryFlagName } from "../query-flags.ts";
import { addSearchQueryFlags } from "../search-flags.ts";
import { examples } from "./examples.ts";

export function declareMcp(command: Command): void {
  command
    .description("serve coding agents over the Model Context Protocol")
    .option("--repo <dir>", "the project's folder (default: the client's roots, or here)")
    .option("--allow <dir...>", "further folders that an agent may search")
    .option("--max-tokens <n>", "the size of a ranking, roughly", positiveInteger, 2000)
    .addHelpText(
      "after",
      examples("claude mcp add wherefix -- wherefix mcp", "wherefix mcp --repo ~/shop --allow ~/libraries"),
    );
  addQueryFlags(command, { only: Object.keys(localOptions.shape) as QueryFlagName[] });
  addSearchQueryFlags(command).action(async (flags) => (await import("../commands/mcp.ts")).mcp(flags));
}
