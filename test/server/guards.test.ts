import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, describe, expect, test } from "vitest";
import { MAX_REQUEST_BYTES } from "../../src/base/limits.ts";
import { MAX_PENDING_REQUESTS } from "../../src/server/admission.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli } from "../support/cli.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { type Served, startServe } from "./running.ts";

freshCache();
const { root } = createProject();
let server: Served;

beforeAll(async () => {
  server = await startServe(["--repo", root]);
});

const statusWith = async (headers, { call } = server) =>
  (await call("/api/localize", { report: REPORT }, headers)).status;

function startPost(headers = {}) {
  const sent = request(`${server.url}/api/localize`, { method: "POST", headers });
  return sent.on("error", () => {});
}

test("listens on loopback", () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
});

test.each([
  [{ host: "localhost:9000" }, 200],
  [{ host: "[::1]:9000", origin: "http://[::1]:9000" }, 200],
  [{ host: "site.example" }, 403],
  [{ host: "127.0.0.1.site.example" }, 403],
  [{ host: "site.example", origin: "http://site.example" }, 403],
  [{ origin: "https://site.example" }, 403],
  [{ host: "localhost:9000", origin: "http://localhost:3000" }, 403],
  [{ origin: "null" }, 403],
])("answers the headers %j with %i", async (headers, status) => {
  expect(await statusWith(headers)).toBe(status);
});

test("the page comes with a policy that allows this server only", async () => {
  const { status, headers } = await server.call("/");
  expect(status).toBe(200);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'/);
  expect(headers["content-security-policy"]).not.toMatch(/unsafe|\*|https?:|data:/);
  expect(headers["access-control-allow-origin"]).toBeUndefined();
});

test("with a token, the API answers to it alone, under any name", async () => {
  const token = "0123456789abcdef";
  const guarded = await startServe(["--repo", root], { env: { WHEREFIX_TOKEN: token } });
  expect(await statusWith({}, guarded)).toBe(401);
  expect(await statusWith({ authorization: `Bearer ${token}0` }, guarded)).toBe(401);
  expect((await guarded.call("/api/repository")).status).toBe(401);
  expect(await statusWith({ authorization: `Bearer ${token}`, host: "team.example" }, guarded)).toBe(200);
  expect(await statusWith({ authorization: `Bearer ${token}`, origin: "https://site.example" }, guarded)).toBe(403);
});

describe("limits", () => {
  test("a body that is declared too large is refused before it is sent", async () => {
    const sent = startPost({ "content-length": MAX_REQUEST_BYTES + 1 });
    sent.flushHeaders();
    expect((await once(sent, "response"))[0].statusCode).toBe(413);
    sent.destroy();
  });

  test("a body without a declared length is refused once it passes the limit", async () => {
    const sent = startPost();
    sent.write(Buffer.alloc(MAX_REQUEST_BYTES + 1, " "));
    expect((await once(sent, "response"))[0].statusCode).toBe(413);
    sent.destroy();
  });

  test("a full queue asks clients to retry, and frees the places of those that leave", async () => {
    const waiting = Array.from({ length: MAX_PENDING_REQUESTS + 1 }, () => startPost());
    for (const sent of waiting) sent.write("{");
    const refusal = await new Promise((resolve) => {
      for (const sent of waiting) sent.once("response", resolve);
    });
    expect(refusal).toMatchObject({ statusCode: 503, headers: { "retry-after": "1" } });
    expect((await server.call("/api/repository")).status).toBe(200);
    for (const sent of waiting) sent.destroy();
    await expect.poll(() => statusWith({}), { timeout: 30_000 }).toBe(200);
  });
});

test("clients that hang up leave no complaint, and neither does Ctrl-C", async () => {
  const own = await startServe(["--repo", root]);
  for (let client = 0; client < 10; client++) {
    const sent = request(`${own.url}/api/localize`, { method: "POST" }).on("error", () => {});
    await once(sent.end(JSON.stringify({ report: REPORT })), "finish");
    sent.destroy();
  }
  expect(await statusWith({}, own)).toBe(200);
  own.child.kill("SIGINT");
  expect(await own.stderr).toBe("");
});

test.each([
  ["another address without a token", () => ["--host", "0.0.0.0"], "", /Set WHEREFIX_TOKEN/],
  ["a short token", () => [], "guessable", /16 or more/],
  ["a port in use", () => ["--port", new URL(server.url).port], "", /is in use/],
  ["a port out of range", () => ["--port", "65536"], "", /0 to 65535/],
  ["a folder without code", () => ["--repo", temporaryFolder()], "", /No source files/],
  ["an unknown revision", () => ["--rev", "nowhere"], "", /nowhere/],
  ["a missing ranker", () => ["--ranker", "missing.json"], "", /missing\.json/],
])("does not start with %s", async (_name, args, token, message) => {
  const { code, stdout, stderr } = await runCli(["serve", "--port", "0", ...args()], {
    cwd: root,
    env: { WHEREFIX_TOKEN: token },
  });
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^wherefix: .*\n$/);
  expect(stderr).not.toContain("guessable");
});
