import { once } from "node:events";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { MAX_OPEN, Repositories } from "../../src/mcp/repositories.ts";
import { mostTokens } from "../../src/models/chat/tokens.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli, startCli } from "../support/cli.ts";
import { codeBlocks, page } from "../support/manual.ts";
import { connectMcp, textOf } from "../support/mcp.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

const PARCELHUB = fileURLToPath(new URL("../../examples/parcelhub", import.meta.url));

let cache: string;
beforeEach(() => {
  cache = freshCache();
});

afterEach(() => void vi.unstubAllEnvs());

const localize = (client, input = {}, options = {}) =>
  client.callTool({ name: "localize", arguments: { report: REPORT, ...input } }, options);
const read = (client, ids, input = {}) => client.callTool({ name: "read_code", arguments: { ids, ...input } });
const refusal = (pattern) => ({ isError: true, content: [{ type: "text", text: expect.stringMatching(pattern) }] });

function largeFolder() {
  const body = (file) => Array.from({ length: 25 }, (_, n) => `def band_${file}_${n}(x):\n    return x + ${n}\n`);
  return temporaryFolder(Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`m${n}.py`, body(n).join("")])));
}

test("lists three small tools with plain schemas, before touching the repository", async () => {
  const { tools } = await (await connectMcp(["mcp"], createProject().root)).listTools();
  expect(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)])).toEqual([
    ["localize", ["report", "repo", "rev", "top", "include", "exclude", "since", "coverage", "coveragePassing"]],
    ["read_code", ["ids", "repo", "rev"]],
    ["explore", ["move", "target", "repo", "rev"]],
  ]);
  expect(tools[0].inputSchema.required).toEqual(["report"]);
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|allOf|"type":\[|\$schema|outputSchema/);
  expect(mostTokens(JSON.stringify(tools))).toBeLessThan(1200);
  expect(readdirSync(cache)).toEqual([]);
});

test("ranks in text alone, reads a hit, and notices an edit between calls", async () => {
  const project = createProject();
  const client = await connectMcp(["mcp"], project.root);
  const reply = await localize(client);
  expect(reply.structuredContent).toBeUndefined();
  expect(textOf(reply)).toMatch(/^src\/rates\.py:6-7 RateTable\.band .*\n6\t {4}def band/m);

  project.write({ "src/rates.py": "\nclass RateTable:\n\tdef band(self, weight):\n\t\treturn 1\n" });
  const id = "src/rates.py:RateTable.band:6";
  const ids = [id, join(project.root, "src/labels.py"), "./src/rates.py:2-2", "src/rates.py:gone", "src/rates.py:9"];
  expect(textOf(await read(client, ids)).split("\n\n")).toEqual([
    "src/rates.py:3-4\n3\t\tdef band(self, weight):\n4\t\t\treturn 1",
    expect.stringMatching(/^src\/labels.py:1-2\n/),
    "src/rates.py:2-2\n2\tclass RateTable:",
    expect.stringContaining("has no gone"),
    expect.stringContaining("lines 1-4"),
  ]);
  expect(textOf(await localize(client))).toContain("src/rates.py:3-4");
  expect(textOf(await read(client, [id], { rev: "HEAD" }))).toContain("bisect_right");
});

test("takes null or an empty string for an input that is left out", async () => {
  const client = await connectMcp(["mcp"], createProject().root);
  const empty = { repo: "", rev: null, top: null, include: [""], exclude: "" };
  expect(await localize(client, empty)).toEqual(await localize(client));
});

test("explains bad input and goes on", async () => {
  const client = await connectMcp(["mcp"], createProject().root);
  expect(await localize(client, { report: " " })).toMatchObject(refusal(/empty/));
  expect(await localize(client, { report: "https://example.com/a/b/issues/1" })).toMatchObject(refusal(/as text/));
  expect(await localize(client, { rev: "nope" })).toMatchObject(refusal(/No commit "nope"/));
  expect(await localize(client, { ranker: "mine.json" })).toMatchObject(refusal(/ranker/));
  expect(await localize(client, { top: 101 })).toMatchObject(refusal(/at most 100/));
  expect(textOf(await localize(client, { top: 1 }))).not.toContain("labels.py");
  expect(await runCli(["mcp", "--repo", "missing"])).toMatchObject({ code: 2, stdout: "" });
});

describe("allowed roots", () => {
  test("refuse other folders, links to them and URLs", async () => {
    const [project, other, allowed] = [createProject(), createProject(), createProject()];
    symlinkSync(other.root, join(project.root, "link"), "junction");
    const client = await connectMcp(["mcp", "--repo", project.root, "--allow", allowed.root], other.root);
    for (const repo of [other.root, "..", "link", "link/src", "missing", pathToFileURL(project.root).href]) {
      expect(await localize(client, { repo })).toMatchObject(refusal(/allowed roots/));
      expect(await read(client, ["src/rates.py"], { repo })).toMatchObject(refusal(/allowed roots/));
    }
    expect(textOf(await localize(client, { repo: allowed.root }))).toContain(allowed.root);
  });

  test("show nothing outside a subfolder of a larger repository", async () => {
    const { root } = createRepository({
      "open/rates.py": "def band(weight):\n    return 1\n",
      "closed/rates.py": "def band(weight):\n    return 2\n",
      "closed/huge.py": "x".repeat(MAX_FILE_BYTES + 1),
    });
    const client = await connectMcp(["mcp", "--allow", join(root, ".git/refs")], join(root, "open"));
    for (const input of [{}, { rev: "HEAD", include: ["**"] }]) {
      const reply = await localize(client, input);
      expect(textOf(reply)).toContain("open/rates.py:1-2");
      expect(JSON.stringify(reply)).not.toContain("closed");
    }
    for (const id of [
      "closed/rates.py",
      "../closed/rates.py",
      "open/../closed/rates.py",
      join(root, "closed/rates.py"),
    ]) {
      expect(await read(client, [id])).toMatchObject(refusal(/not among the ranked files/));
    }
    for (const move of ["grep", "search", "outline", "callers", "overrides"]) {
      const reply = await client.callTool({
        name: "explore",
        arguments: { move, target: move === "outline" ? "." : "band" },
      });
      expect(textOf(reply)).not.toContain("closed");
    }
    expect(await localize(client, { repo: join(root, ".git/refs") })).toMatchObject(refusal(/allowed roots/));
  });

  test.each([
    ["2025-11-25", undefined],
    ["2026-07-28", { mode: "auto" }],
  ] as const)("are the client's, if it has some, in revision %s", async (revision, versionNegotiation) => {
    const [project, elsewhere] = [createProject(), createProject()];
    const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} }, versionNegotiation });
    client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(project.root).href }] }));
    await connectMcp(["mcp"], elsewhere.root, client);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(textOf(await localize(client))).toContain(project.root);
    expect(await localize(client, { repo: elsewhere.root })).toMatchObject(refusal(/allowed roots/));
    client.setRequestHandler("roots/list", () => ({ roots: [{ uri: "vscode-remote://host/shop" }] }));
    expect(await localize(client)).toMatchObject(refusal(/with --repo/));
  });

  test("are found in each of Cursor's ways, and are never the home folder unasked", async () => {
    const [project, home] = [createProject(), temporaryFolder({ "notes.py": "def band(weight): pass\n" })];
    for (const variable of ["HOME", "USERPROFILE"]) vi.stubEnv(variable, home);
    const cursor = (cwd, roots?) => {
      const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
      if (roots) client.setRequestHandler("roots/list", () => ({ roots }));
      return connectMcp(["mcp"], cwd, client);
    };
    expect(textOf(await localize(await cursor(home, [{ uri: project.root }])))).toContain(project.root);
    expect(textOf(await localize(await cursor(project.root)))).toContain(project.root);
    expect(await localize(await cursor(home))).toMatchObject(refusal(/named no project/));
    vi.stubEnv("WORKSPACE_FOLDER_PATHS", project.root);
    expect(textOf(await localize(await cursor(home)))).toContain(project.root);
  });
});

test("keeps only the most recently used repositories open", async () => {
  const repositories = new Repositories();
  const folders = Array.from({ length: MAX_OPEN + 1 }, () => temporaryFolder());
  const get = (at) => repositories.get(folders, folders[at]);
  const [first, second] = [await get(0), await get(1)];
  await get(0);
  for (let at = 2; at <= MAX_OPEN; at++) await get(at);
  expect(await get(0)).toBe(first);
  expect(await get(1)).not.toBe(second);
});

test("stops indexing when cancelled, and sends growing progress", async () => {
  const client = await connectMcp(["mcp"], largeFolder());
  const cancel = new AbortController();
  await expect(localize(client, {}, { signal: cancel.signal, onprogress: () => cancel.abort() })).rejects.toThrow();
  const steps = [];
  const reply = await localize(client, {}, { onprogress: (step) => steps.push(step) });
  expect(textOf(reply)).toContain("def band_");
  // Had the first call run to its end, nothing would be left to index.
  expect(steps[0].message).toMatch(/^Indexing files/);
  expect(steps.every(({ progress }, at) => at === 0 || progress > steps[at - 1].progress)).toBe(true);
});

test("exits when its input closes in the middle of indexing", async () => {
  const child = startCli(["mcp"], { cwd: largeFolder() });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  send({
    id: 2,
    method: "tools/call",
    params: { name: "localize", arguments: { report: REPORT }, _meta: { progressToken: 1 } },
  });
  const closed = once(child, "close");
  const answered = [];
  for await (const line of createInterface(child.stdout)) {
    const { id } = JSON.parse(line);
    if (id) answered.push(id);
    else child.stdin.end();
  }
  expect(await closed).toEqual([0, null]);
  expect(answered).toEqual([1]);
});

test("the configurations and calls of docs/reference/mcp.md work", async () => {
  const text = page("reference/mcp.md");
  const blocks = codeBlocks(text, "json").map((json) => JSON.parse(json));
  const setups = [
    ...blocks.flatMap((block) => (block.mcpServers ?? block.servers)?.wherefix.args.join(" ") ?? []),
    ...[...text.matchAll(/mcp add wherefix (?:-- )?wherefix ([^`]+)`/g)].map(([, words]) => words),
  ];
  expect([...new Set(setups)]).toEqual(["mcp"]);
  const project = temporaryFolder();
  cpSync(PARCELHUB, project, { recursive: true });
  const client = await connectMcp(["mcp"], project);
  const calls = blocks.filter(({ name }) => name);
  expect(calls.map(({ name }) => name)).toEqual(["localize", "read_code", "explore"]);
  for (const call of calls) expect(textOf(await client.callTool(call))).toContain("parcelhub/manifest.py:");
});
