import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { beforeEach, describe, expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { MAX_OPEN, Repositories } from "../../src/mcp/repositories.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { runCli, startCli } from "../support/cli.ts";
import { codeBlocks, page } from "../support/manual.ts";
import { connectMcp } from "../support/mcp.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

const PARCELHUB = fileURLToPath(new URL("../../examples/parcelhub", import.meta.url));

let cache: string;
beforeEach(() => {
  cache = freshCache();
});

const localize = (client, input = {}, options = {}) =>
  client.callTool({ name: "localize", arguments: { report: REPORT, ...input } }, undefined, options);
const read = (client, ids, input = {}) => client.callTool({ name: "read_code", arguments: { ids, ...input } });
const refusal = (pattern) => ({ isError: true, content: [{ type: "text", text: expect.stringMatching(pattern) }] });

function largeFolder() {
  const body = (file) => Array.from({ length: 25 }, (_, n) => `def band_${file}_${n}(x):\n    return x + ${n}\n`);
  return temporaryFolder(Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`m${n}.py`, body(n).join("")])));
}

test("lists two tools without unions, before touching the repository", async () => {
  const { tools } = await (await connectMcp(["mcp"], createProject().root)).listTools();
  expect(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)])).toEqual([
    ["localize", ["report", "repo", "rev", "top", "include", "exclude"]],
    ["read_code", ["ids", "repo", "rev"]],
  ]);
  expect(tools[0].inputSchema.required).toEqual(["report"]);
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|allOf|"type":\[/);
  expect(readdirSync(cache)).toEqual([]);
});

test("ranks, reads a hit, and notices an edit between calls", async () => {
  const project = createProject();
  const client = await connectMcp(["mcp"], project.root);
  const { structuredContent, content } = await localize(client);
  const [hit] = structuredContent.functions;
  expect(structuredContent.root).toBe(project.root);
  expect(hit.id).toBe("src/rates.py:RateTable.band:6");
  expect(content[0].text).toMatch(/^1\. src\/rates\.py:RateTable\.band:6-7.* \| \w/m);

  project.write({ "src/rates.py": "\nclass RateTable:\n\tdef band(self, weight):\n\t\treturn 1\n" });
  const reading = await read(client, [
    hit.id,
    join(project.root, "src/labels.py"),
    "./src/rates.py:2-2",
    "src/rates.py:gone",
    "src/rates.py:9",
  ]);
  expect(reading.structuredContent).toMatchObject({
    passages: [
      { startLine: 3, code: "\tdef band(self, weight):\n\t\treturn 1" },
      { endLine: 2 },
      { code: "class RateTable:" },
    ],
    errors: [{ message: expect.stringContaining("has no gone") }, { message: expect.stringContaining("lines 1-4") }],
  });
  expect((await localize(client)).structuredContent.functions[0].startLine).toBe(3);
  expect((await read(client, [hit.id], { rev: "HEAD" })).content[0].text).toContain("bisect_right");
});

test("gives up detail, but no hit, to fit the budget", async () => {
  const report = readFileSync(join(PARCELHUB, "../reports/python-chained.txt"), "utf8");
  const replyOf = async (...args) =>
    (await localize(await connectMcp(["mcp", ...args], PARCELHUB), { report })).structuredContent;
  const [tiny, usual, roomy] = [
    await replyOf("--max-tokens", "1"),
    await replyOf(),
    await replyOf("--max-tokens", "20000"),
  ];
  const bare = (result) =>
    JSON.stringify(result, (key, value) => (["evidence", "snippet"].includes(key) ? undefined : value));
  expect(bare(tiny)).toBe(bare(roomy));
  expect(bare(usual)).toBe(bare(roomy));
  const size = (result) => JSON.stringify(result).length;
  expect(size(usual)).toBeLessThanOrEqual(Math.max(7000, size(tiny)));
  const middle = size(await replyOf("--max-tokens", "3000"));
  expect(middle).toBeGreaterThan(size(usual));
  expect(middle).toBeLessThanOrEqual(10_500);
  expect(tiny.functions.slice(0, 4).map(({ evidence }) => evidence.length)).toEqual([1, 1, 1, 0]);
  expect(roomy.functions[0].snippet).toContain("def ");
});

test("cuts long code so that it can be read on, and short code not at all", async () => {
  const long = Array.from({ length: 200 }, (_, n) => `value_${n} = ${n}`).join("\n");
  const folder = temporaryFolder({ "long.py": long, "short.py": "x = 1\n" });
  const client = await connectMcp(["mcp", "--max-tokens", "100"], folder);
  let [passage, short] = (await read(client, ["long.py", "short.py"])).structuredContent.passages;
  expect(short.code).toBe("x = 1");
  const pieces = [passage.code];
  while (passage.rest) {
    [passage] = (await read(client, [passage.rest])).structuredContent.passages;
    pieces.push(passage.code);
  }
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.join("\n")).toBe(long);
});

test("explains bad input and goes on", async () => {
  const client = await connectMcp(["mcp"], createProject().root);
  expect(await localize(client, { report: " " })).toMatchObject(refusal(/empty/));
  expect(await localize(client, { report: "https://example.com/a/b/issues/1" })).toMatchObject(refusal(/as text/));
  expect(await localize(client, { rev: "nope" })).toMatchObject(refusal(/No commit "nope"/));
  expect(await localize(client, { ranker: "mine.json" })).toMatchObject(refusal(/ranker/));
  expect(await localize(client, { top: 101 })).toMatchObject(refusal(/at most 100/));
  expect((await localize(client, { top: 1 })).structuredContent.files).toHaveLength(1);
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
    expect((await localize(client, { repo: allowed.root })).structuredContent.root).toBe(allowed.root);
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
      expect(reply.structuredContent.files.map(({ path }) => path)).toEqual(["open/rates.py"]);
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
    expect(await localize(client, { repo: join(root, ".git/refs") })).toMatchObject(refusal(/allowed roots/));
  });

  test("are the client's, if it has some", async () => {
    const [project, elsewhere] = [createProject(), createProject()];
    const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(project.root).href }] }));
    await connectMcp(["mcp"], elsewhere.root, client);
    expect((await localize(client)).structuredContent.root).toBe(project.root);
    expect(await localize(client, { repo: elsewhere.root })).toMatchObject(refusal(/allowed roots/));
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: "vscode-remote://host/shop" }] }));
    expect(await localize(client)).toMatchObject(refusal(/with --repo/));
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
  expect(reply.structuredContent.functions).toHaveLength(10);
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

test("the configurations and calls of docs/mcp.md work", async () => {
  const text = page("mcp.md");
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
  expect(calls.map(({ name }) => name)).toEqual(["localize", "read_code"]);
  const { functions } = (await client.callTool(calls[0])).structuredContent;
  expect(functions.map(({ id }) => id)).toContain(calls[1].arguments.ids[0]);
  expect((await client.callTool(calls[1])).structuredContent.errors).toEqual([]);
});
