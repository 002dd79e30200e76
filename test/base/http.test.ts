import { inspect } from "node:util";
import { expect, test } from "vitest";
import { fetchWithRetries } from "../../src/base/http.ts";
import { serve } from "../support/server.ts";

test("retries a dropped connection and a busy server", async () => {
  let calls = 0;
  const url = await serve((request, response) => {
    if (++calls === 1) request.socket.destroy();
    else if (calls === 2) response.writeHead(503, { "retry-after": new Date(0).toUTCString() }).end();
    else response.end("done");
  });
  expect(await (await fetchWithRetries(url, {}, { backoffMs: 1 })).text()).toBe("done");
});

test("returns the last response when the retries are spent", async () => {
  let calls = 0;
  const url = await serve((_, response) => response.writeHead(500).end(`call ${++calls}`));
  const response = await fetchWithRetries(url, {}, { backoffMs: 1, retries: 2 });
  expect([response.status, await response.text()]).toEqual([500, "call 3"]);
});

test("gives up on silence, before the headers or within the body", async () => {
  const url = await serve((request, response) => request.url === "/body" && response.write("a"));
  for (const path of ["/", "/body"]) {
    const text = fetchWithRetries(url + path, {}, { timeoutMs: 200, retries: 0 }).then((response) => response.text());
    await expect(text).rejects.toMatchObject({ code: "network-failed", message: expect.stringContaining("silent") });
  }
});

test("an abort ends a pause", async () => {
  const url = await serve((_, response) => response.writeHead(429, { "retry-after": "50" }).end());
  await expect(fetchWithRetries(url, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test("a malformed key stays out of the error", async () => {
  const url = await serve((_, response) => response.end());
  const error = await fetchWithRetries(url, { headers: { key: "s3cret\nx" } }, { retries: 0 }).catch(
    (thrown) => thrown,
  );
  expect(error.code).toBe("network-failed");
  expect(inspect(error)).not.toContain("s3cret");
});
