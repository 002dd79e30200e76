import { resolve } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { requireServer } from "../../localize/open.ts";
import { ServedRepositories } from "../../mcp/served.ts";
import { serveMcp } from "../../mcp/server.ts";
import { note } from "../output.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";
import { fileStatus } from "../report-input.ts";

interface Flags extends QueryFlags {
  readonly allow?: string[];
  readonly maxTokens: number;
}

export async function mcp(flags: Flags): Promise<void> {
  requireServer(flags);
  const { repo, searchUrl, name } = flags;
  const options = {
    served: searchUrl === undefined ? undefined : await ServedRepositories.open({ repo, searchUrl, name }),
    repo: repo === undefined || searchUrl !== undefined ? undefined : folder(repo),
    allow: (flags.allow ?? []).map(folder),
    maxTokens: flags.maxTokens,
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
