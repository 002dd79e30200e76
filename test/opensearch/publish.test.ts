import { expect, onTestFinished, test, vi } from "vitest";
import { listRepositories, localize, open, publishRepository, removeRepository } from "../../src/library.ts";
import { unpack } from "../../src/opensearch/layout.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { createRepository, temporaryFolder } from "../support/repositories.ts";
import { admin, documentCount, documentsIndex, manyFiles, proxy, searchUrl, withCluster } from "./cluster.ts";

// Pauses before a retry are skipped, unless a test must wait for the real server.
const pauses = vi.hoisted(() => ({ areReal: false }));
vi.mock("node:timers/promises", async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: async (...args) => pauses.areReal && timers.setTimeout(...args) };
});

const name = "shop";
const pathsOnServer = async () => (await (await open({ searchUrl, name })).files()).map(({ path }) => path);
const bulkItems = (body: string) => body.split("\n").flatMap((line, at) => (at % 2 ? JSON.parse(line) : []));

withCluster("sending repositories to a search server", () => {
  test("a new revision sends what changed, and leaves nothing of the old one", async () => {
    const project = createProject();
    const publish = () => publishRepository({ searchUrl, repo: project.root, name });
    expect(await publish()).toMatchObject({ name, files: 3, functions: 3, sent: { files: 3 } });
    expect((await publish()).sent).toEqual({ files: 0, bytes: 0 });

    const commit = project.commit("Weigh parcels", {
      "src/labels.py": null,
      "src/scale.py": "def weigh():\n    pass\n",
    });
    expect(await publish()).toMatchObject({ commit, commits: 2, sent: { files: 1 } });
    expect(await pathsOnServer()).toEqual(["src/rates.py", "src/scale.py"]);
    // Three files, a run of commits and the listing.
    expect(await documentCount()).toBe(5);
    expect(await listRepositories({ searchUrl })).toEqual([
      { name, commit, files: 3, functions: 3, commits: 2, indexedAt: expect.stringMatching(/^\d{4}-/) },
    ]);

    await removeRepository({ searchUrl, name });
    expect([await listRepositories({ searchUrl }), await documentCount()]).toEqual([[], 0]);
    await expect(removeRepository({ searchUrl, name })).rejects.toMatchObject({ code: "repository-not-found" });
    expect((await publish()).sent.files).toBe(3);
  });

  test("ignored files, environment files and private keys stay on the machine", async () => {
    const key = (mark: string) => `-----BEGIN RSA PRIVATE KEY-----\n${mark.repeat(8)}\n-----END RSA PRIVATE KEY-----`;
    const project = createProject();
    project.commit(`Rotate\n\n${key("hushinlog")}`, {
      ".gitignore": "local.py\n",
      "local.py": "hushignored = 1\n",
      ".env": "TOKEN=hushenv\n",
      "deploy/server.pem": key("hushpem"),
      "deploy/values.yml": `tls: |\n${key("hushyaml")}\n`,
      "src/signing.py": `def sign():\n    return """${key("hushcode")}"""\n`,
      "README.md": key("hushreadme"),
      "legacy/old.py": "hushexcluded = 1\n",
    });
    let seen = "";
    const watched = await proxy(({ url, body }) => {
      seen += body;
      if (url.includes("_bulk")) seen += JSON.stringify(bulkItems(body).map(({ content }) => unpack(content)));
      return undefined;
    });
    const summary = await publishRepository({ searchUrl: watched, repo: project.root, name, exclude: ["legacy"] });
    expect(seen).toContain("def print_label");
    expect(seen.match(/hush\w{3}/g)).toBeNull();
    expect(summary).toMatchObject({ functions: 4 });
  });

  test("readers see the old revision until the new one is whole, and after a run that broke off", async () => {
    const project = createProject();
    await publishRepository({ searchUrl, repo: project.root, name });
    const ask = () => Promise.all([name, undefined].map((name) => localize({ searchUrl, name, report: REPORT })));
    const before = await ask();
    project.commit("Move", {
      "src/rates.py": null,
      "src/bands.py": "def band(weight):\n    return bisect_right(weight)\n",
    });

    const failing = await proxy(({ url }) => (url.includes("/_doc/") ? { status: 400, text: "" } : undefined));
    await expect(publishRepository({ searchUrl: failing, repo: project.root, name })).rejects.toThrow(/answered 400/);
    expect(await documentCount()).toBe(7);
    expect(await ask()).toEqual(before);

    await publishRepository({ searchUrl, repo: project.root, name });
    for (const { files } of await ask()) {
      expect(files.map(({ path }) => path).sort()).toEqual(["src/bands.py", "src/labels.py"]);
    }
    expect(await documentCount()).toBe(5);
  });

  test("what a first run left behind can be removed", async () => {
    const failing = await proxy(({ url }) => (url.includes("_refresh") ? { status: 400, text: "" } : undefined));
    await expect(publishRepository({ searchUrl: failing, repo: createProject().root, name })).rejects.toThrow();
    await removeRepository({ searchUrl, name });
    expect(await documentCount()).toBe(0);
  });

  test.each(["-files/_search", "-files/_mget"])("a query that is overtaken at %s starts again", async (step) => {
    const project = createRepository(manyFiles());
    await publishRepository({ searchUrl, repo: project.root, name });
    const commit = project.commit("Move", { "shop/rates.py": null, "shop/bands.py": "def band(weight):\n    pass\n" });
    let overtaking: Promise<unknown> | undefined;
    const slow = await proxy(async ({ url }) => {
      if (url.includes(step)) overtaking ??= publishRepository({ searchUrl, repo: project.root, name });
      await overtaking;
      return undefined;
    });
    const result = await localize({ searchUrl: slow, name, report: "`band` is wrong for a weight" });
    expect([result.commit, result.files[0]!.path]).toEqual([commit, "shop/bands.py"]);
  });

  test("machines that index at once, under one name or several, leave whole revisions and no litter", async () => {
    pauses.areReal = true;
    onTestFinished(() => {
      pauses.areReal = false;
    });
    const folders = [0, 1, 2, 3].map((at) =>
      temporaryFolder({ "shared.py": "def shared():\n    pass\n", [`own_${at}.py`]: `def own_${at}():\n    pass\n` }),
    );
    const runs = folders.flatMap((repo, at) => [name, `other/${at}`].map((name) => ({ searchUrl, repo, name })));
    await Promise.all(runs.map(publishRepository));
    expect(await pathsOnServer()).toEqual([expect.stringMatching(/^own_\d/), "shared.py"]);
    expect((await localize({ searchUrl, name, report: "`shared` fails" })).functions).toHaveLength(2);
    expect([(await listRepositories({ searchUrl })).length, await documentCount()]).toEqual([5, 15]);
  });

  test("waits for the shards of an index that another machine has just created", async () => {
    const repo = createProject().root;
    await publishRepository({ searchUrl, repo, name: "other" });
    let refusals = 2;
    const starting = await proxy(({ url }) => {
      if (refusals === 0 || !/-repositories\/_(search|mget)/.test(url)) return undefined;
      refusals--;
      const docs = [{ _id: name, error: { type: "illegal_index_shard_state_exception" } }];
      return { status: 200, text: JSON.stringify({ _shards: { total: 1, successful: 0, failed: 0 }, docs }) };
    });
    await publishRepository({ searchUrl: starting, repo, name });
    expect([refusals, (await listRepositories({ searchUrl })).length]).toEqual([0, 2]);
  });

  test("items that a busy server turns away are sent again, and large requests are split", async () => {
    const sizes: number[] = [];
    const busy = await proxy(async ({ url, body, forward }) => {
      if (!url.includes("_bulk")) return undefined;
      const size = bulkItems(body).length;
      if (sizes.push(size) === 1) return { status: 429, text: "" };
      if (size > 2) return { status: 413, text: "" };
      if (sizes.length !== 3) return undefined;
      const { items } = JSON.parse((await forward(`${body.split("\n").slice(0, 2).join("\n")}\n`)).text);
      const rejected = { index: { status: 429, error: { type: "rejected_execution_exception" } } };
      return { status: 200, text: JSON.stringify({ items: [...items, rejected] }) };
    });
    await publishRepository({ searchUrl: busy, repo: createProject().root, name });
    expect([sizes, await documentCount()]).toEqual([[4, 4, 2, 2, 1], 4]);
  });

  test("an item that the server refuses fails the run by name, and nothing is published", async () => {
    const spoiling = await proxy(({ url, body, forward }) =>
      url.includes("_bulk") ? forward(body.replace('"role":"test"', '"unmapped":1')) : undefined,
    );
    await expect(publishRepository({ searchUrl: spoiling, repo: createProject().root, name })).rejects.toThrow(
      /did not store tests\/test_rates\.py \(strict_dynamic_mapping_exception/,
    );
    expect(await listRepositories({ searchUrl })).toEqual([]);
  });

  test.each([
    ["small", () => createProject()],
    ["large", () => createRepository(manyFiles())],
  ])("a lost document of a %s repository is an error, which indexing again repairs", async (_, create) => {
    const { root: repo } = create();
    await publishRepository({ searchUrl, repo, name });
    const { hits } = await admin("POST", `${documentsIndex()}/_search`, { query: { term: { defines: "band" } } });
    await admin("DELETE", `${documentsIndex()}/_doc/${hits.hits[0]._id}?refresh=true`);
    for (const scope of [{ name }, {}]) {
      await expect(localize({ searchUrl, ...scope, report: REPORT })).rejects.toThrow(
        /has lost documents.*wherefix index/,
      );
    }
    await publishRepository({ searchUrl, repo, name });
    expect((await localize({ searchUrl, name, report: REPORT })).functions[0]!.name).toBe("RateTable.band");
  });
});
