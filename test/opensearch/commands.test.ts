import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listRepositories, publishRepository } from "../../src/library.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { startServe } from "../server/running.ts";
import { runCli } from "../support/cli.ts";
import { connectMcp, textOf } from "../support/mcp.ts";
import { temporaryFolder } from "../support/repositories.ts";
import { proxyListener, searchUrl, withCluster } from "./cluster.ts";

const server = ["--search-url", searchUrl];
const publishShop = () => publishRepository({ searchUrl, repo: createProject().root, name: "acme/shop" });

withCluster("the commands with a search server", () => {
  test("index, list, ask without a clone, and remove", async () => {
    const project = createProject();
    project.git("remote", "add", "origin", "https://user:token@example.com/acme/shop.git");
    const cwd = temporaryFolder();
    const run = async (...args: string[]) => (await runCli([...args, ...server], { cwd })).stdout;

    expect(await run("index", "--repo", project.root)).toContain("The server has it as acme/shop. Sent 3 files");
    expect(await run("repos")).toMatch(/^acme\/shop {2}\w{7} {2}\d{4}-\d\d-\d\d {2}3 files, 3 functions\n$/);
    expect(await run(REPORT)).toMatch(
      /^Repositories\n 1 {2}99% {2}acme\/shop\n[\s\S]*RateTable.band {2}acme\/shop {2}src\/rates.py:7/,
    );
    expect(await run(REPORT, "--format", "markdown")).toContain("`src/rates.py:7` of `acme/shop`");
    expect(await run(REPORT, "--format", "quickfix", "--repo", project.root)).toMatch(
      /^src\/rates.py:7:1: RateTable.band \(/,
    );
    expect(await run("why", "src/rates.py:band", REPORT, "--name", "acme/shop")).toMatch(/Ranked 1 of \d+ places/);
    expect(await run("repos", "remove", "acme/shop")).toBe("Removed acme/shop.\n");
    expect(await runCli([REPORT, "--repo", "acme/shop", ...server], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no repository "acme/shop"'),
    });
  });

  test("eval sends each issue's commit, and removes it afterwards", async () => {
    const project = createProject();
    const row = { repo: "o/n", problem_statement: REPORT };
    const base_commit = project.git("rev-parse", "HEAD");
    const moved = project.commit("Move", { "src/rates.py": "def band(weight):\n    return bisect_right(weight)\n" });
    const rows = [
      { ...row, instance_id: "1", base_commit, edit_functions: ["src/rates.py:RateTable.band"] },
      { ...row, instance_id: "2", base_commit: moved, edit_functions: ["src/rates.py:band"] },
    ];
    const cwd = temporaryFolder({
      "data.jsonl": rows.map((one) => JSON.stringify(one)).join("\n"),
      "repos.json": JSON.stringify({ "o/n": project.root }),
    });
    const { stdout } = await runCli(["eval", "data.jsonl", "--repos", "repos.json", "--json", ...server], { cwd });
    expect(JSON.parse(stdout).metrics["function Acc@1"]).toMatchObject({ issues: 2, system: { value: 1 } });
    expect(await listRepositories({ searchUrl })).toEqual([]);
  });

  test("serve answers for all repositories", async () => {
    await publishShop();
    const { call } = await startServe(server, { cwd: temporaryFolder() });
    const [{ repo, path }] = (await call("/api/localize", { report: REPORT })).body.functions;
    expect((await call("/api/source", { repo, path })).body.text).toContain("class RateTable");
    expect((await call("/api/why", { repo, path, report: REPORT })).body).toMatchObject({ rank: 1 });
    expect((await call("/api/source", { path })).status).toBe(400);
  });

  test("mcp finds the repository and reads its code, but only those that the user offered", async () => {
    await publishShop();
    const all = await connectMcp(["mcp", ...server], temporaryFolder());
    const found = await all.callTool({ name: "localize", arguments: { report: REPORT } });
    const [, repo, id] = /^Repository: (\S+).*?^(\S+:\d+-\d+)/ms.exec(textOf(found));
    const read = { name: "read_code", arguments: { repo, ids: [id] } };
    expect(JSON.stringify((await all.callTool(read)).content)).toContain("def band");

    const other = await connectMcp(["mcp", ...server, "--name", "acme/chat"], temporaryFolder());
    expect(await other.callTool(read)).toMatchObject({ isError: true });
  });

  test("a private certificate authority is trusted once it is named", async () => {
    const cwd = temporaryFolder();
    const request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test";
    execFileSync("openssl", [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], { cwd, stdio: "pipe" });
    const [key, cert] = ["key", "cert"].map((file) => readFileSync(join(cwd, file)));
    const secure = createServer(
      { key, cert },
      proxyListener(() => undefined),
    ).listen(0, "127.0.0.1");
    onTestFinished(() => void secure.close());
    await once(secure, "listening");
    await publishShop();

    const args = ["repos", "--search-url", `https://127.0.0.1:${(secure.address() as AddressInfo).port}`];
    expect(await runCli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("set NODE_EXTRA_CA_CERTS") });
    expect((await runCli(args, { env: { NODE_EXTRA_CA_CERTS: join(cwd, "cert") } })).stdout).toContain("acme/shop");
  });
});
