import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { openAsked } from "../localize/localizer.ts";
import { open } from "../localize/open.ts";
import { requireServer, type Source } from "../localize/source.ts";
import { loadRanker } from "../models/ranker.ts";
import type { Settings } from "../options/options.ts";
import { describeRepository, describeSettings } from "./about.ts";
import { createApp } from "./app.ts";
import { isLoopback } from "./guards.ts";
import { QueryPool } from "./query-pool.ts";

export interface ServerOptions extends Source {
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  /** The defaults of every request, and the options that no request may set. */
  readonly settings: Settings;
}

/** Listens, and resolves once the repository is indexed. Requests that come sooner wait. */
export async function startServer({ host, port, token, settings, ...asked }: ServerOptions, control: RunControl = {}) {
  checkAccess(host, token);
  // A bad file is reported now, and not at each request.
  loadRanker(settings.ranker);
  const { source, about } = await resolveSource(asked, settings, control);

  const server = await listen(host, port);
  const pool = new QueryPool({ source, settings, about }, control);
  try {
    server.on("request", getRequestListener(createApp({ pool, about, settings, token }).fetch));
    const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
    return { url, name: about.name, summary: await pool.indexed };
  } catch (error) {
    server.close().closeAllConnections();
    await Promise.allSettled([pool.indexed, pool.close()]);
    throw error;
  }
}

/** Done once for all threads, so that a URL is cloned once and they get a folder. */
async function resolveSource(asked: Source, settings: Settings, control: RunControl) {
  if (asked.searchUrl !== undefined) {
    const { root: name } = await open({ ...asked, ...control });
    return { source: asked, about: { name, checkout: null, github: null, ...describeSettings(settings) } };
  }
  requireServer(asked);
  const { root, subfolder } = await openAsked(asked.repo, control);
  return { source: { repo: join(root, subfolder) }, about: await describeRepository(root, settings) };
}

function checkAccess(host: string, token: string | undefined): void {
  if (token === undefined && !isLoopback(host)) {
    const message = `On "${host}", other machines could read the code. Set WHEREFIX_TOKEN, or leave out --host.`;
    throw new WherefixError("invalid-option", message);
  }
  if (token !== undefined && !/^[!-~]{16,}$/.test(token)) {
    const message = "WHEREFIX_TOKEN must be 16 or more ASCII characters without spaces. Use `openssl rand -hex 16`.";
    throw new WherefixError("invalid-option", message);
  }
}

async function listen(host: string, port: number): Promise<Server> {
  const server = createServer().listen(port, host);
  try {
    await once(server, "listening");
    return server;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const message =
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Choose another with --port, or --port 0 for any free one.`
        : `Cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`;
    throw new WherefixError("invalid-option", message, { cause });
  }
}
