import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { beforeEach, describe, onTestFinished } from "vitest";
import { SearchServer } from "../../src/opensearch/server.ts";
import { freshCache } from "../support/repositories.ts";
import { serve } from "../support/server.ts";

/** A server that the tests may write to. `.ci/run` starts one. */
export const searchUrl = process.env.WHEREFIX_TEST_SEARCH_URL ?? "";

/** Tests against the real server, each with indices of its own. */
export function withCluster(name: string, tests: () => void): void {
  // Not the console, which vitest silences for a file whose tests are all skipped.
  if (!searchUrl) process.stderr.write(`\nSKIPPED: ${name}. See "Tests" in ARCHITECTURE.md.\n\n`);
  describe.skipIf(!searchUrl)(name, () => {
    beforeEach(() => {
      freshCache();
      process.env.WHEREFIX_SEARCH_INDEX = `test-${randomUUID()}`;
      const { heads, documents } = new SearchServer(searchUrl);
      onTestFinished(() => admin("DELETE", `${heads},${documents}?ignore_unavailable=true`));
    });
    tests();
  });
}

export async function admin(method: string, path: string, body?: object) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${searchUrl}/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const documentsIndex = () => new SearchServer(searchUrl).documents;

export async function documentCount(): Promise<number> {
  await admin("POST", `${documentsIndex()}/_refresh`);
  return (await admin("GET", `${documentsIndex()}/_count`)).count;
}

interface Reply {
  status: number;
  text: string;
}

interface Call {
  url: string;
  body: string;
  request: IncomingMessage;
  /** Hands the request, or another body, to the real server. */
  forward(body?: string): Promise<Reply>;
}

/** Stands before the real server. `handle` may watch, delay or replace each request. */
export function proxyListener(handle: (call: Call) => Promise<Reply | undefined> | Reply | undefined): RequestListener {
  return async (request: IncomingMessage, response: ServerResponse) => {
    const body = await text(request);
    const forward = async (sent = body) => {
      const headers = { "content-type": request.headers["content-type"] ?? "application/json" };
      const real = await fetch(searchUrl + request.url, { method: request.method, headers, body: sent || undefined });
      return { status: real.status, text: await real.text() };
    };
    const reply = (await handle({ url: request.url!, body, request, forward })) ?? (await forward());
    response.writeHead(reply.status, { "content-type": "application/json" }).end(reply.text);
  };
}

export const proxy = (handle: Parameters<typeof proxyListener>[0]) => serve(proxyListener(handle));

/** A repository too large to be retrieved whole: 340 files about numbered depots, and one about rates. */
export function manyFiles(): Record<string, string> {
  const depots = Array.from({ length: 340 }, (_, at) => [
    `depots/depot_${100 + at}.py`,
    `def sweep_${100 + at}(parcel):\n    return parcel.${at % 2 ? "weight" : "label"} + ${100 + at}\n`,
  ]);
  return {
    ...Object.fromEntries(depots),
    "shop/rates.py": "class RateTable:\n    def band(self, weight):\n        return self.limits[weight]\n",
  };
}
