// The Model Context Protocol server, through which coding agents rank and read code.
import { isAbsolute, relative, sep } from "node:path";
import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../package.json" with { type: "json" };
import { WherefixError } from "../base/errors.ts";
import { isHomeOrAbove } from "../base/home.ts";
import { MAX_REPORT_BYTES } from "../base/limits.ts";
import { isIssueUrl } from "../github/issue-url.ts";
import type { Localizer } from "../localize/localizer.ts";
import type { LocalOptions } from "../options/options.ts";
import { type Move, takesText } from "../pipelines/moves/moves.ts";
import { controlOf } from "./progress.ts";
import { Repositories } from "./repositories.ts";
import { demandForRoots, projectRoots } from "./roots.ts";
import { confined } from "./run-inputs.ts";
import type { ServedRepositories } from "./served.ts";
import { toolsFor } from "./tools.ts";

export interface McpOptions {
  /** With it, calls go to a search server, and no folder is read. */
  readonly served?: ServedRepositories;
  /** The default repository. Without it: the client's roots, or else the current folder. */
  readonly repo?: string;
  /** Further folders that a call may name. */
  readonly allow: readonly string[];
  /** The size of a reply. */
  readonly maxTokens: number;
  readonly settings: LocalOptions;
}

/** Code that was asked for by name may take this many times as much. */
const READING_ROOM = 2;

/** Room for the largest report with JSON's escapes. */
const MAX_MESSAGE_BYTES = 3 * MAX_REPORT_BYTES;

function createServer({ served, repo: home, allow, maxTokens, settings }: McpOptions): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });
  const repositories = new Repositories();
  const tools = toolsFor(served !== undefined);

  const rootsOf = async (call: ServerContext) => (home === undefined ? projectRoots(server, call) : [home]);

  async function repositoryFor(repo: string | undefined, call: ServerContext): Promise<Localizer> {
    if (served) return served.get(repo);
    const roots = await rootsOf(call);
    if (home === undefined && repo === undefined && isHomeOrAbove(roots[0]!)) {
      const advice = "Pass the project's folder as repo, or start the server with --repo.";
      throw new WherefixError("repository-not-found", `The client named no project. ${advice}`);
    }
    return repositories.get([...roots, ...allow], repo, { signal: call.mcpReq.signal });
  }

  /** A tool's handler, which gets its repository in place of `repo`. */
  const handler =
    <Inputs extends { repo?: string }>(
      answer: (localizer: Localizer, inputs: Omit<Inputs, "repo">, call: ServerContext) => Promise<CallToolResult>,
    ) =>
    async ({ repo, ...inputs }: Inputs, call: ServerContext) =>
      (served || home ? undefined : demandForRoots(call)) ?? answer(await repositoryFor(repo, call), inputs, call);

  async function explored(localizer: Localizer, moves: readonly Move[], rev: string | undefined, call: ServerContext) {
    const room = moves[0]!.move === "read" ? READING_ROOM * maxTokens : maxTokens;
    const request = { ...settings, ...controlOf(call), rev, maxTokens: room };
    const answers = await localizer.explore({ ...request, moves: moves.map((move) => fromRoot(move, localizer.root)) });
    return { ...reply(answers.map(({ text }) => text).join("\n\n")), isError: answers.every(({ isError }) => isError) };
  }

  server.registerTool(
    "localize",
    tools.localize,
    handler(async (localizer, { top, ...request }, call) => {
      if (isIssueUrl(request.report)) {
        throw new WherefixError(
          "invalid-report",
          "This server fetches nothing. Pass the issue's title and body as text.",
        );
      }
      const run = await confined(request, localizer.root, async () => [...(await rootsOf(call)), ...allow]);
      const { text } = await localizer.context({ ...settings, ...request, ...run, ...controlOf(call), top, maxTokens });
      return reply(text);
    }),
  );
  server.registerTool(
    "read_code",
    tools.readCode,
    handler((localizer, { ids, rev }, call) => {
      const moves = Array.from(new Set(ids), (target): Move => ({ move: "read", target }));
      return explored(localizer, moves, rev, call);
    }),
  );
  server.registerTool(
    "explore",
    tools.explore,
    handler((localizer, { rev, ...move }, call) => explored(localizer, [move], rev, call)),
  );
  return server;
}

/** Agents often give a path in full. */
function fromRoot({ move, target }: Move, root: string): Move {
  const isPath = !takesText(move) && isAbsolute(target);
  return { move, target: isPath ? relative(root, target).replaceAll(sep, "/") || "." : target };
}

function reply(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/** Serves MCP on standard input and output until the input closes, which cancels the calls that are running. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  serveStdio(() => createServer(options), { transport });
  const { onclose } = transport;
  await new Promise<void>((resolve) => {
    transport.onclose = () => resolve(onclose?.());
  });
}
