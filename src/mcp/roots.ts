// Where the client's project is. Clients say so in several ways, and some not at all.
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { quietly, WherefixError } from "../base/errors.ts";
import { isHomeOrAbove } from "../base/home.ts";

/** Laxer than the protocol, since Cursor sends paths in place of URLs. */
const rootList = z.object({ roots: z.array(z.object({ uri: z.string() })) });
const withRoots = z.object({ [CLIENT_CAPABILITIES_META_KEY]: z.object({ roots: z.object({}) }) });
const ROOTS_TIMEOUT_MS = 5000;

/** Since revision 2026-07-28 a server cannot ask. It answers with this, and the client repeats its call with the roots. */
export function demandForRoots({ mcpReq }: ServerContext) {
  const isNeeded = withRoots.safeParse(mcpReq.envelope).success && mcpReq.inputResponses === undefined;
  return isNeeded ? inputRequired({ inputRequests: { roots: inputRequired.listRoots() } }) : undefined;
}

async function announced({ server }: McpServer, { mcpReq }: ServerContext): Promise<string[]> {
  const options = { signal: mcpReq.signal, timeout: ROOTS_TIMEOUT_MS };
  // Cursor may announce roots, and then not know the method.
  const answer =
    mcpReq.envelope === undefined && server.getClientCapabilities()?.roots
      ? await mcpReq.send({ method: "roots/list" }, rootList, options).catch(() => undefined)
      : rootList.safeParse(mcpReq.inputResponses?.roots).data;
  return answer?.roots.map(({ uri }) => uri) ?? [];
}

function folderAt(uri: string): string | undefined {
  return isAbsolute(uri) ? uri.replace(/^\/(?=[a-z]:)/i, "") : quietly(() => fileURLToPath(uri));
}

/** Asked at every call, since a client's roots can change. */
export async function projectRoots(server: McpServer, call: ServerContext): Promise<string[]> {
  const uris = await announced(server, call);
  const folders = uris.flatMap((uri) => folderAt(uri) ?? []);
  if (folders.length > 0) return folders;
  if (uris.length > 0) {
    const message = "The client's folders are not on this machine. Start the server with --repo.";
    throw new WherefixError("repository-not-found", message);
  }
  // Cursor starts a server in the home folder, and names the project here.
  const workspace = isHomeOrAbove(process.cwd()) && process.env.WORKSPACE_FOLDER_PATHS;
  return workspace ? workspace.split(",") : [process.cwd()];
}
