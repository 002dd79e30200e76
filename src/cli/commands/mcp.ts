import { resolve } from "node:path";
import type { Command } from "commander";
import { WherefixError } from "../../base/errors.ts";
import { requireServer } from "../../localize/source.ts";
import { ServedRepositories } from "../../mcp/served.ts";
import { serveMcp } from "../../mcp/server.ts";
import { DEFAULT_MAX_TOKENS, readMaxTokens } from "../../options/budget.ts";
import { localOptions } from "../../options/options.ts";
import { examples } from "../help.ts";
import { note } from "../output.ts";
import { addQueryFlags, positiveInteger, type QueryFlagName, type QueryFlags, querySettings } from "../query-flags.ts";
import { fileStatus } from "../report-input.ts";
import { addSearchQueryFlags } from "../search-flags.ts";

interface Flags extends QueryFlags {
  readonly allow?: string[];
  readonly maxTokens: number;
}

export function declare(command: Command): void {
  command
    .option("--repo <dir>", "the project's folder (default: the client's roots, or here)")
    .option("--allow <dir...>", "further folders that an agent may search")
    .option("--max-tokens <n>", "the size of a reply", positiveInteger, DEFAULT_MAX_TOKENS)
    .addHelpText(
      "after",
      examples("claude mcp add wherefix -- wherefix mcp", "wherefix mcp --repo ~/shop --allow ~/libraries"),
    );
  addQueryFlags(command, { only: Object.keys(localOptions.shape) as QueryFlagName[] });
  addSearchQueryFlags(command).action(mcp);
}

async function mcp(flags: Flags): Promise<void> {
  requireServer(flags);
  const { repo, searchUrl, name } = flags;
  const options = {
    served: searchUrl === undefined ? undefined : await ServedRepositories.open({ repo, searchUrl, name }),
    repo: repo === undefined || searchUrl !== undefined ? undefined : folder(repo),
    allow: (flags.allow ?? []).map(folder),
    maxTokens: readMaxTokens(flags.maxTokens),
    settings: querySettings(flags),
  };
  if (process.stdin.isTTY) note("Waiting for an MCP client on standard input. See wherefix mcp --help.");
  await serveMcp(options);
  // A thread in the middle of a file would keep the process alive.
  process.stdout.write("", () => process.exit());
}

function folder(path: string): string {
  if (fileStatus(path)?.isDirectory()) return resolve(path);
  throw new WherefixError("repository-not-found", `${JSON.stringify(path)} is not a folder. Pass one on this machine.`);
}
