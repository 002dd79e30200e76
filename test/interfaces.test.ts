import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCli, startCli } from "./support/cli.ts";
import { connectMcp, textOf } from "./support/mcp.ts";
import { createRepository, freshCache } from "./support/repositories.ts";

const example = (path) => new URL(`../examples/${path}`, import.meta.url);

const project = createRepository();
let server: ReturnType<typeof startCli>;
let url: string;

beforeAll(async () => {
  freshCache();
  cpSync(example("parcelhub"), project.root, { recursive: true });
  project.commit("Start");
  project.commit("Read a manifest's rows", { "python/src/parcelhub/rows.py": "def read_rows(manifest):\n    pass\n" });
  project.write({ "python/src/parcelhub/draft.py": "def parse_manifest_row(row):\n    return row\n" });
  server = startCli(["serve", "--port", "0"], { cwd: project.root });
  const [line] = await once(createInterface(server.stdout), "line");
  url = /http:\S+/.exec(line)[0];
});
afterAll(() => server?.kill());

test.each([
  ["python-chained.txt", {}],
  ["python-windows-traceback.txt", { rev: "HEAD~1", top: 3 }],
  ["non-english-chinese.txt", { top: 40, exclude: ["legacy"] }],
  ["go-panic.txt", { include: ["gateway/**", "*.ts"] }],
])("the command line, the library, HTTP and MCP rank %s alike with %j", async (file, options) => {
  const request = { report: readFileSync(example(`reports/${file}`), "utf8"), ...options };
  const flags = Object.entries(options).flatMap(([name, value]) => [value].flat().map((each) => `--${name}=${each}`));
  const cli = JSON.parse((await runCli(["--json", ...flags], { cwd: project.root, input: request.report })).stdout);
  expect(cli.functions.length).toBeGreaterThan(2);

  const { localize } = await import("../dist/library.js");
  expect(await localize({ ...request, repo: project.root })).toEqual(cli);

  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
  expect(await (await fetch(new URL("/api/localize", url), post)).json()).toEqual(cli);

  const client = await connectMcp(["mcp"], project.root);
  const context = textOf(await client.callTool({ name: "localize", arguments: request }));
  const printed = await runCli(["--format", "context", ...flags], { cwd: project.root, input: request.report });
  expect(printed.stdout).toBe(`${context}\n`);
  const [{ path, startLine, endLine }] = cli.places;
  expect(/^\S+:\d+-\d+/m.exec(context)[0]).toBe(`${path}:${startLine}-${endLine}`);
});
