import { afterEach, expect, test, vi } from "vitest";
import { listRepositories, open } from "../../src/library.ts";
import { mergeLists } from "../../src/localize/served/merge.ts";
import { checkName, defaultName } from "../../src/opensearch/names.ts";
import { createProject } from "../cli/project.ts";
import { serve } from "../support/server.ts";

afterEach(() => void vi.unstubAllEnvs());

const answering = (status: number, body: unknown, headers = {}) =>
  serve((_, response) =>
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body)),
  );

test.each([
  [{ WHEREFIX_SEARCH_KEY: "aWQ6c2VjcmV0\n" }, "ApiKey aWQ6c2VjcmV0", /refused the login/],
  [{ WHEREFIX_SEARCH_USER: "ci", WHEREFIX_SEARCH_PASSWORD: "sécret:1" }, "Basic Y2k6c8OpY3JldDox", /refused the login/],
  [{}, undefined, /asks for a login\. Set WHEREFIX_SEARCH_KEY/],
])("the login %j is sent, and never repeated in the error", async (variables, header, message) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const seen: unknown[] = [];
  const searchUrl = await serve(({ headers: { authorization } }, response) => {
    seen.push(authorization);
    response.writeHead(401).end(JSON.stringify({ error: { type: "security_exception", reason: authorization } }));
  });
  const error = await listRepositories({ searchUrl }).catch((error) => error);
  expect([seen, error.message]).toEqual([[header], expect.stringMatching(message)]);
  expect(error.message).not.toMatch(/aWQ6|Y2k6/);
});

test.each([
  [403, { error: { type: "security_exception" } }, /denied access.*wherefix-\d-repositories/],
  [200, "<html>Dashboards</html>", /not as OpenSearch or Elasticsearch does\. Check --search-url/],
  [404, "Not found", /answered 404, but not as/],
  [302, "", /answered 302/],
  [
    400,
    { error: { type: "failed", root_cause: [{ type: "too_many_clauses", reason: "over\n64" }] } },
    /too_many_clauses: over 64/,
  ],
])("the answer %i %j is one clear line", async (status, body, message) => {
  const searchUrl = await answering(status, body, { location: "/elsewhere" });
  await expect(listRepositories({ searchUrl })).rejects.toMatchObject({
    code: "network-failed",
    message: expect.stringMatching(message),
  });
});

test("a server that hangs up or stays silent is named", async () => {
  vi.stubEnv("WHEREFIX_SEARCH_TIMEOUT", "0.05");
  const [silent, rude] = await Promise.all([serve(() => {}), serve((request) => request.socket.destroy())]);
  await Promise.all([
    expect(listRepositories({ searchUrl: silent })).rejects.toThrow(/No answer from 127.0.0.1:\d+ \(silent for 0.05 s/),
    expect(listRepositories({ searchUrl: rude })).rejects.toThrow(/No answer from 127.0.0.1:\d+/),
  ]);
});

test("bad options are refused before any request", async () => {
  const searchUrl = await answering(500, "");
  const refused = { code: "invalid-option", message: expect.not.stringContaining("secret") };
  await expect(open({ searchUrl: searchUrl.replace("//", "//ci:secret@") })).rejects.toMatchObject(refused);
  await expect(open({ searchUrl: "" })).rejects.toMatchObject(refused);
  await expect(open({ name: "shop" })).rejects.toThrow("--name needs --search-url");
  for (const name of ["", "..", " a", "a\nb", "\ud83d", "x".repeat(121)]) expect(() => checkName(name)).toThrow(/name/);
  vi.stubEnv("WHEREFIX_SEARCH_INDEX", "*");
  await expect(open({ searchUrl })).rejects.toThrow(/WHEREFIX_SEARCH_INDEX/);
});

test("a repository is named after its origin, or else its folder", async () => {
  const project = createProject();
  expect(await defaultName(project.root)).toMatch(/^wherefix-test-\w+$/);
  project.git("remote", "add", "origin", "git@example.com:acme/team/shop.git");
  expect(await defaultName(project.root)).toBe("acme/team/shop");
  expect(await defaultName(`${project.root}/src`)).toBe("acme/team/shop/src");
});

test("lists are merged by their hits' chances, and the weights still add up", () => {
  const hit = (path: string, score: number, confidence: number) => ({
    ...{ path, score, confidence },
    evidence: [{ signal: "words", weight: score, reason: "", reportSpans: [], lines: [] }],
  });
  const parts = [
    { repo: "a", chance: 0.6, hits: [hit("first", 2, 0.5), hit("third", 0, 0.1)] },
    { repo: "b", chance: 0.4, hits: [hit("second", 9, 0.5), hit("fourth", 5, 0.3)] },
  ];
  const merged = mergeLists(parts, 10, true);
  expect(merged.map(({ path, confidence }) => [path, confidence])).toEqual([
    ["first", 0.3],
    ["second", 0.2],
    ["third", 0.06],
    ["fourth", 0.06],
  ]);
  for (const { score, evidence } of merged) expect(evidence[0]!.weight + evidence[1]!.weight).toBeCloseTo(score);
});
