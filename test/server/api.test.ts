import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, expect, test } from "vitest";
import published from "../../schema/result.schema.json" with { type: "json" };
import { githubAddress } from "../../src/server/about.ts";
import { movedLines } from "../../src/server/versions.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli } from "../support/cli.ts";
import { mockGitHub } from "../support/github.ts";
import { freshCache } from "../support/repositories.ts";
import { type Served, startServe } from "./running.ts";

freshCache();
const project = createProject();
let server: Served;

beforeAll(async () => {
  project.git("remote", "add", "origin", "https://name:secret@github.com/example/parcels.git");
  project.commit("Ignore local settings", { ".gitignore": "local.py\n", ".env": "KEY=secret\n" });
  project.write({ "local.py": "KEY = 'secret'\n", id_rsa: "-----BEGIN OPENSSH PRIVATE KEY-----\nsecret\n" });
  server = await startServe([], { cwd: project.root });
});

test("gives the command line's result", async () => {
  const { stdout } = await runCli([REPORT, "--repo", project.root, "--json", "--top", "2", "--snippets"]);
  const { status, body } = await server.call("/api/localize", { report: REPORT, top: 2, snippets: true });
  expect(status).toBe(200);
  expect(body).toEqual(JSON.parse(stdout));
  expect(body.functions[0].name).toBe("RateTable.band");
});

test("gives twenty clients at once what each would get alone", async () => {
  const busy = await startServe(["--repo", "examples/parcelhub"]);
  const names = readdirSync("examples/reports").slice(0, 20);
  const requests = names.map((name, at) => ({
    report: readFileSync(`examples/reports/${name}`, "utf8"),
    tests: at % 3 === 0,
  }));
  const ask = async (request) => (await busy.call("/api/localize", request)).body;
  const together = await Promise.all(requests.map(ask));
  for (const [at, request] of requests.entries()) expect(together[at]).toEqual(await ask(request));
  expect(new Set(together.map(({ functions }) => functions[0].id)).size).toBeGreaterThan(10);
});

test("every thread notices an edit, and rev reads a commit", async () => {
  const best = async (options = {}) =>
    (await server.call("/api/localize", { report: "weigh_pallet fails", ...options })).body.functions[0]?.name;
  project.write({ "src/pallets.py": "def weigh_pallet():\n    return 0\n" });
  expect(await Promise.all([best(), best(), best(), best()])).toEqual(Array(4).fill("weigh_pallet"));
  expect(await best({ rev: "HEAD" })).not.toBe("weigh_pallet");
  project.write({ "src/pallets.py": null });
});

test("reads a body that was saved as UTF-16", async () => {
  const saved = Buffer.from(`\ufeff${JSON.stringify({ report: REPORT })}\r\n`, "utf16le");
  expect((await server.call("/api/localize", saved)).body.functions[0].name).toBe("RateTable.band");
});

test("the server's flags are defaults, and no request lifts its exclusions", async () => {
  const { call } = await startServe([
    "--repo",
    project.root,
    "--top",
    "1",
    "--pipeline",
    "bm25",
    "--exclude",
    "**/labels.py",
  ]);
  const { body } = await call("/api/localize", { report: "parcel weight" });
  expect([body.pipeline, body.functions.length]).toEqual(["bm25", 1]);
  expect((await call("/api/localize", { report: "parcel weight", top: 2 })).body.functions).toHaveLength(2);
  expect((await call("/api/source", { path: "src/labels.py", exclude: [] })).status).toBe(404);
  expect((await call("/api/source", { path: "src/labels.py", exclude: ["!*"] })).status).toBe(404);
});

test("the OpenAPI description holds the published schema, and fits every request and answer", async () => {
  const { body: api } = await server.call("/api/openapi.json");
  expect(api.components.schemas.Result).toEqual({ ...published, $schema: undefined });
  const ajv = new Ajv2020({ strict: false });
  const problems = (part, value) =>
    ajv.validate({ ...part.content["application/json"].schema, components: api.components }, value) ? null : ajv.errors;
  const requests = {
    "/api/localize": { report: REPORT, sources: true },
    "/api/why": { report: REPORT, path: "src/rates.py", line: 1, sources: true },
    "/api/context": { report: REPORT, maxTokens: 500 },
    "/api/source": { path: "src/rates.py" },
    "/api/files": {},
    "/api/head": {},
    "/api/follow": { path: "src/rates.py", text: "", commit: "HEAD" },
    "/api/issue": null,
    "/api/decode": { base64: btoa(REPORT) },
    "/api/redact": { report: REPORT },
    "/api/repository": undefined,
  };
  expect(Object.keys(api.paths)).toEqual(Object.keys(requests));
  for (const [path, request] of Object.entries(requests)) {
    // It needs GitHub, and has its own test.
    if (request === null) continue;
    const { requestBody, responses } = api.paths[path].post ?? api.paths[path].get;
    expect(problems(responses[200], (await server.call(path, request)).body)).toBeNull();
    if (!request) continue;
    expect(problems(requestBody, request)).toBeNull();
    expect(problems(responses["4XX"], (await server.call(path, [])).body)).toBeNull();
  }
});

test("lists the files that are ranked, with their length", async () => {
  const { files } = (await server.call("/api/files", {})).body;
  const [labels, rates, ...rest] = files.filter(({ path }) => path.endsWith(".py"));
  expect([labels.path, rates.path, ...rest]).toEqual(["src/labels.py", "src/rates.py"]);
  expect(rates.lines).toBeGreaterThan(labels.lines);
});

test.each([".env", "id_rsa", "local.py", ".git/config", "../outside.py", "src"])("does not serve %s", async (path) => {
  const answers = [await server.call("/api/source", { path }), await server.call("/api/follow", { path, text: "" })];
  for (const { status, body } of answers) expect([status, body.error.code]).toEqual([404, "not-found"]);
});

test.each([
  ["lines added above", "a b c", "x y a b c", [3, 4, 5]],
  ["an edited line", "a b c", "x a B c", [2, 3, 4]],
  ["removed lines", "a b c d", "a d", [1, 2, 2, 2]],
  ["a removed end", "a b c", "a", [1, 1, 1]],
  ["comments, which are not matched", "a # b", "x a # b", [2, 3, 4]],
])("follows lines across %s", (_name, before, after, numbers) => {
  expect(movedLines(before.split(" "), after.split(" "))).toEqual(numbers);
});

test("sends its GitHub token for the served repository's issues alone", async () => {
  const github = await mockGitHub({ 1: { title: "Wrong band", body: "At 2 kg", comments: 0 } });
  const serving = async (name) => {
    const clone = project.clone();
    clone.git("remote", "set-url", "origin", `${github.url}/${name}.git`);
    return (await startServe(["--repo", clone.root], { env: github.env })).call;
  };
  const [own, other] = await Promise.all([serving("Acme/Shop"), serving("acme/depot")]);
  const url = `${github.url}/acme/shop/issues/1`;
  expect((await own("/api/issue", { url })).body).toEqual({ report: "Wrong band\nAt 2 kg" });
  expect((await other("/api/issue", { url })).body.error.message).toMatch(/answered 401 .* without a token/);
  // The same mock under a name that the server was not told to trust.
  const unknown = await own("/api/issue", { url: url.replace("127.0.0.1", "localhost") });
  expect(unknown.body.error.message).toMatch(/not a known GitHub server/);
});

test.each([
  ["a packed log", gzipSync(REPORT), { text: REPORT, isCoverage: false }],
  ["LCOV", Buffer.from("SF:a.py\nDA:1,1\nend_of_record\n"), { isCoverage: true }],
  ["test results in XML", Buffer.from('<testsuite><testcase name="a"/></testsuite>'), { isCoverage: false }],
  ["a picture", Buffer.from("89504e470d0a1a0a", "hex"), { error: { message: expect.stringContaining("PNG") } }],
])("decodes %s", async (_name, bytes, answer) => {
  expect((await server.call("/api/decode", { base64: bytes.toString("base64") })).body).toMatchObject(answer);
});

test.each([
  [{}, 400, "invalid-option", /"report"/],
  [{ report: " " }, 400, "invalid-report", /empty/],
  [{ report: "x", top: 0 }, 400, "invalid-option", /"top"/],
  [{ report: "x", rev: "nowhere" }, 400, "unknown-revision", /nowhere/],
  [{ report: "x", repo: "." }, 400, "invalid-option", /"repo"/],
  [{ report: "x", ranker: "ranker.json" }, 400, "invalid-option", /"ranker"/],
  [{ report: "x", pipeline: "bm25" }, 400, "invalid-option", /"pipeline"/],
  [{ report: "x", llmUrl: "unused" }, 400, "invalid-option", /"llmUrl"/],
  [Buffer.from("report=x"), 400, "invalid-data", /not valid JSON/],
  [undefined, 405, "wrong-method", /POST/],
])("refuses %j", async (request, status, code, message) => {
  const answer = await server.call("/api/localize", request);
  expect(answer).toMatchObject({ status, body: { error: { code, message: expect.stringMatching(message) } } });
});

test("describes the repository without the credentials of its remote", async () => {
  const github = "https://github.com/example/parcels";
  const about = { name: "example/parcels", checkout: project.root, github };
  const defaults = { rev: null, tests: false, history: true, runs: true };
  expect((await server.call("/api/repository")).body).toEqual({ ...about, ...defaults });
});

test("serves a bare repository, which has no checkout", async () => {
  const { call } = await startServe(["--repo", project.clone("--bare").root]);
  expect((await call("/api/repository")).body).toMatchObject({ checkout: null, github: null });
  expect((await call("/api/source", { path: "src/labels.py" })).body.text).toContain("def print_label");
});

test.each([
  ["git@github.com:example/a.b.git", "https://github.com/example/a.b"],
  ["ssh://git@GitHub.com:22/example/a/", "https://github.com/example/a"],
  ["git@code.example.com:team/a.git", "https://code.example.com:8443/team/a"],
  ["https://other.example.com/team/a.git", null],
  ["../github.com/example/a", null],
  ["", null],
])("the remote %j is at %s", (remote, address) => {
  expect(githubAddress(remote, "https://code.example.com:8443")).toBe(address);
});
