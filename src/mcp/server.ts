// The Model Context Protocol server, through which coding agents rank and read code.
import { fileURLToPath } from "node:url";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import manifest from "../../package.json" with { type: "json" };
import { WherefixError } from "../base/errors.ts";
import { MAX_REPORT_BYTES } from "../base/limits.ts";
import { isIssueUrl } from "../github/issue-url.ts";
import type { LocalOptions } from "../options/options.ts";
import { fitResult } from "./budget.ts";
import { type Call, controlOf } from "./progress.ts";
import { rankingText } from "./ranking-text.ts";
import { readCode, readingText } from "./read-code.ts";
import { Repositories } from "./repositories.ts";
import { forServer, type ServedRepositories } from "./served.ts";
import { LOCALIZE, READ_CODE } from "./tools.ts";

export interface McpOptions {
  /** With it, calls go to a search server, and no folder is read. */
  readonly served?: ServedRepositories;
  /** The default repository. Without it: the client's roots, or else the current folder. */
  readonly repo?: string;
  /** Further folders that a call may name. */
  readonly allow: readonly string[];
  /** The size of a ranking. */
  readonly maxTokens: number;
  readonly settings: LocalOptions;
}

/** Ten typical functions do not fit in the size of a ranking. */
const CODE_TO_RANKING = 3;

/** Room for the largest report with JSON's escapes. */
const MAX_MESSAGE_BYTES = 3 * MAX_REPORT_BYTES;

function createServer({ served, repo: home, allow, maxTokens, settings }: McpOptions): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });
  const repositories = new Repositories();

  /** Asked at every call, since a client's roots can change. */
  async function projectRoots(signal: AbortSignal): Promise<string[]> {
    if (home !== undefined) return [home];
    try {
      const listed = server.server.getClientCapabilities()?.roots && (await server.server.listRoots({}, { signal }));
      return listed?.roots.length ? listed.roots.map(({ uri }) => fileURLToPath(uri)) : [process.cwd()];
    } catch (cause) {
      const message = "The client did not name its folders on this machine. Start the server with --repo.";
      throw new WherefixError("repository-not-found", message, { cause });
    }
  }
  const repositoryFor = async (repo: string | undefined, { signal }: Call) =>
    served?.get(repo) ?? repositories.get([...(await projectRoots(signal)), ...allow], repo, { signal });

  server.registerTool("localize", served ? forServer(LOCALIZE) : LOCALIZE, async ({ repo, ...request }, call) => {
    if (isIssueUrl(request.report)) {
      throw new WherefixError(
        "invalid-report",
        "This server fetches nothing. Pass the issue's title and body as text.",
      );
    }
    const localizer = await repositoryFor(repo, call);
    const full = await localizer.localize({ ...settings, ...request, ...controlOf(call), snippets: true });
    const shown = { root: localizer.root, ...full };
    return reply(fitResult(shown, maxTokens), rankingText(shown, localizer.root));
  });

  server.registerTool("read_code", served ? forServer(READ_CODE) : READ_CODE, async ({ repo, ...request }, call) => {
    const localizer = await repositoryFor(repo, call);
    const reading = await readCode(localizer, { ...request, ...controlOf(call) }, CODE_TO_RANKING * maxTokens);
    return { ...reply(reading, readingText(reading)), isError: reading.passages.length === 0 };
  });
  return server;
}

function reply(data: object, text: string) {
  return { structuredContent: { ...data }, content: [{ type: "text" as const, text }] };
}

/** Serves MCP on standard input and output until the input closes, which cancels the calls that are running. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const server = createServer(options);
  const closed = new Promise<void>((resolve) => {
    server.server.onclose = resolve;
  });
  for (const event of ["end", "error"]) process.stdin.once(event, () => server.close());
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }));
  await closed;
}
