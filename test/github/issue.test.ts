import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { GitHubClient } from "../../src/github/client.ts";
import { endpointFor } from "../../src/github/endpoint.ts";
import { COMMENT_MARKER, fetchIssue } from "../../src/github/issue.ts";
import { isIssueUrl } from "../../src/github/issue-url.ts";
import { serve } from "../support/server.ts";

afterEach(() => vi.unstubAllEnvs());

/** Gives the answers, each a status, a body and headers, in turn, and records the requests. */
async function mock(...answers) {
  const requests = [];
  const url = await serve((request, response) => {
    const [status, body, headers] = answers[Math.min(requests.length, answers.length - 1)];
    requests.push(request);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const client = new GitHubClient({ apiUrl: url, token: "s3cret" }, { backoffMs: 1 });
  return { url, requests, client };
}

async function enterprise(...answers) {
  const server = await mock(...answers);
  vi.stubEnv("GITHUB_SERVER_URL", server.url);
  vi.stubEnv("GITHUB_API_URL", "");
  vi.stubEnv("GITHUB_TOKEN", "s3cret\n");
  return server;
}

test.each([
  ["https://github.com/acme/shop/issues/12", true],
  [" https://www.github.com/acme/shop.js/issues/12#issuecomment-3\r\n", true],
  ["https://git.example.com/acme/shop/pull/12/files", true],
  ["https://github.com/acme/shop/issues/12 crashes as well", false],
  ["https://github.com/acme/shop/issues/12x", false],
  ["https://github.com/acme/shop/issues", false],
])("isIssueUrl(%j) is %s", (text, expected) => expect(isIssueUrl(text)).toBe(expected));

test("the token belongs to the configured server alone", () => {
  const env = { GITHUB_SERVER_URL: "https://git.example.com", GITHUB_TOKEN: "t" };
  expect(endpointFor("git.example.com", env)).toEqual({ apiUrl: "https://git.example.com/api/v3", token: "t" });
  expect(endpointFor("github.com", env)).toEqual({ apiUrl: "https://api.github.com" });
  expect(endpointFor("github.com", { GITHUB_TOKEN: "t" })).toEqual({ apiUrl: "https://api.github.com", token: "t" });
  expect(endpointFor("a.ghe.com", { GITHUB_SERVER_URL: "https://a.ghe.com" }).apiUrl).toBe("https://api.a.ghe.com");
  expect(() => endpointFor("other.example.com", env)).toThrow(/GITHUB_SERVER_URL/);
  expect(() => endpointFor("github.com", { GITHUB_API_URL: "nonsense" })).toThrow(/GITHUB_API_URL is not/);
});

describe("fetchIssue", () => {
  test("joins the title, the body and every page of people's comments", async () => {
    const person = { type: "User" };
    const first = [
      { body: "Same here", user: person },
      { body: "Marked as stale", user: { type: "Bot" } },
      { body: `${COMMENT_MARKER}\nLook at rates.py`, user: person },
    ];
    const { url, requests } = await enterprise(
      [200, { title: "Crash", body: "It breaks", comments: 4 }],
      [200, first, { link: '</last>; rel="last", </second>; rel="next"' }],
      [200, [{ body: "Still broken", user: null }]],
    );
    expect(await fetchIssue(`${url}/acme/shop/issues/7`)).toEqual({
      report: "Crash\nIt breaks\n\nSame here\n\nStill broken",
      owner: "acme",
      repo: "shop",
      number: 7,
    });
    const issue = "/api/v3/repos/acme/shop/issues/7";
    expect(requests.map((request) => request.url)).toEqual([issue, `${issue}/comments?per_page=100`, "/second"]);
    expect(requests[2].headers.authorization).toBe("Bearer s3cret");
  });

  test("follows a transferred issue that has no body", async () => {
    const { url } = await enterprise([301, "", { location: "/moved" }], [200, { title: "T", body: null, comments: 0 }]);
    expect((await fetchIssue(`${url}/acme/shop/issues/7`)).report).toBe("T\n");
  });

  test.each([
    [404, "not-found", /has no .*GITHUB_TOKEN/],
    [410, "not-found", /is gone/],
    [401, "network-failed", /401.*GITHUB_TOKEN/],
    [403, "network-failed", /403.*has access/],
    [200, "network-failed", /did not answer as GitHub/],
  ])("explains a %i without retrying or quoting it", async (status, code, message) => {
    const { url, requests } = await enterprise([status, "<html>s3cret</html>"]);
    const error = await fetchIssue(`${url}/acme/shop/issues/7`).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(error.message).not.toContain("s3cret");
    expect(requests).toHaveLength(1);
  });
});

describe("GitHubClient", () => {
  const spent = (reset) => ({ "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${reset}` });

  test("retries after rate limits and server errors", async () => {
    const { client } = await mock([403, {}, { "retry-after": "0" }], [403, {}, spent(1)], [502, ""], [200, 5]);
    expect(await client.request("/n", z.number())).toBe(5);
  });

  test("says when a distant limit ends, by the server's clock", async () => {
    const { client } = await mock([403, {}, { ...spent(1801), date: new Date(1000).toUTCString() }]);
    await expect(client.request("/n", z.number())).rejects.toThrow(/rate limit.*30 min/);
  });

  test("knows a secondary limit by its message", async () => {
    const { url } = await mock([403, { message: "You have exceeded a secondary rate limit." }]);
    const client = new GitHubClient({ apiUrl: url }, { maxWaitMs: 0 });
    await expect(client.request("/n", z.number())).rejects.toThrow(/1 min, or set GITHUB_TOKEN/);
  });

  test("posts only once", async () => {
    const { client, requests } = await mock([502, ""]);
    await expect(client.request("/n", z.unknown(), { method: "POST", body: {} })).rejects.toThrow(/502/);
    expect(requests).toHaveLength(1);
  });

  test("posts again after a rate limit, which means that nothing was posted", async () => {
    const { client } = await mock([403, {}, { "retry-after": "0" }], [429, {}, { "retry-after": "0" }], [201, 5]);
    expect(await client.request("/n", z.number(), { method: "POST", body: {} })).toBe(5);
  });

  test("takes the token to no other host, by link or by redirect", async () => {
    const other = await mock([200, 1]);
    const { client } = await mock(
      [200, [1], { link: `<${other.url}/>; rel="next"` }],
      [302, "", { location: other.url }],
    );
    const items = client.list("/n", z.number());
    expect((await items.next()).value).toBe(1);
    await expect(items.next()).rejects.toThrow(/another host/);
    await client.request("/n", z.number());
    expect(other.requests.map((request) => request.headers.authorization)).toEqual([undefined]);
  });
});
