// Three real nodes, which are killed at work. The tests of one distribution build on each other.
import { cpSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { listRepositories, localize, publishRepository, removeRepository } from "../../src/library.ts";
import { SearchServer } from "../../src/opensearch/server.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { Cluster } from "./nodes.ts";
import { DISTRIBUTIONS, type Login, PASSWORD } from "./settings.ts";

const LAYOUTS = {
  // All that one node holds.
  single: { number_of_shards: 1, number_of_replicas: 0 },
  // A lost node's shards are not copied again, so that losing a second node loses shards.
  spread: { number_of_shards: 5, number_of_replicas: 1, "unassigned.node_left.delayed_timeout": "30m" },
  lagging: { number_of_shards: 2, number_of_replicas: 2, "replication.type": "SEGMENT" },
};

/** Real code. The first is too large to be retrieved whole. */
const SOURCES = { engine: "src", page: "web", parcelhub: "examples/parcelhub" };

const QUERIES = [
  { name: "engine", report: "The cache evicts a segment that another process still reads" },
  { name: "engine", report: "A Java stack trace with `Caused by` loses its innermost frame" },
  { report: "Source maps with an empty mapping crash the reader" },
  { report: "A parcel of exactly 2 kg gets the wrong rate band" },
];

function use(layout: keyof typeof LAYOUTS, login: Login): void {
  vi.stubEnv("WHEREFIX_SEARCH_INDEX", `wherefix-${layout}`);
  vi.stubEnv("WHEREFIX_SEARCH_USER", login);
  vi.stubEnv("WHEREFIX_SEARCH_PASSWORD", PASSWORD);
}

describe.each(DISTRIBUTIONS)("three nodes of %s", (distribution) => {
  let cluster: Cluster;
  let folders: Record<string, string>;
  /** The answers of a single shard. */
  let expected: unknown[];

  const ask = (query: (typeof QUERIES)[number]) => localize({ searchUrl: cluster.url, ...query });
  const publish = (name: string, repo = folders[name]) => publishRepository({ searchUrl: cluster.url, name, repo });
  const others = () => [...cluster.running].filter((node) => node !== cluster.asked);
  const documents = () => new SearchServer(cluster.url).documents;

  async function fill(layout: keyof typeof LAYOUTS): Promise<void> {
    const template = { index_patterns: [`wherefix-${layout}-*`], template: { settings: LAYOUTS[layout] } };
    await cluster.request("PUT", `_index_template/${layout}`, template);
    use(layout, "writer");
    await Promise.all(Object.keys(folders).map((name) => publish(name)));
    use(layout, "reader");
  }

  /** Kills a node once it has begun so many more operations of a kind. */
  async function killDuring(node: string, kind: "search" | "indexing", operations: number): Promise<void> {
    async function begun(): Promise<number> {
      const { nodes } = await cluster.request("GET", `_nodes/${node}/stats/indices/${kind}`);
      const { query_total, index_total } = Object.values(nodes)[0].indices[kind];
      return query_total ?? index_total;
    }
    const before = await begun();
    await vi.waitUntil(async () => (await begun()) >= before + operations, { timeout: 120_000, interval: 20 });
    cluster.kill(node);
  }

  beforeAll(async () => {
    freshCache();
    folders = {};
    for (const [name, source] of Object.entries(SOURCES)) {
      folders[name] = temporaryFolder();
      cpSync(source, folders[name], { recursive: true });
    }
    cluster = new Cluster(distribution);
    await cluster.start();
    await fill("single");
    expected = await Promise.all(QUERIES.map(ask));
    await cluster.request("DELETE", `${documents()},${new SearchServer(cluster.url).heads}`);
  });

  afterAll(() => cluster.remove());

  test("five shards give the very results of one", async () => {
    await fill("spread");
    expect(await Promise.all(QUERIES.map(ask))).toEqual(expected);
  });

  test.skipIf(distribution === "elasticsearch")("so do replicas that copy segments, and are behind", async () => {
    await fill("lagging");
    await vi.waitFor(async () => expect(await listRepositories({ searchUrl: cluster.url })).toHaveLength(3), 10_000);
    expect(await Promise.all(QUERIES.map(ask))).toEqual(expected);
  });

  test.skipIf(distribution === "opensearch")("a reader cannot write, and a wrong password is named", async () => {
    use("spread", "reader");
    await expect(publish("page")).rejects.toThrow(/denied access/);
    vi.stubEnv("WHEREFIX_SEARCH_PASSWORD", "mistyped");
    await expect(ask(QUERIES[0]!)).rejects.toThrow(/refused the login/);
    use("spread", "reader");
    vi.stubEnv("WHEREFIX_SEARCH_INDEX", "another-team");
    await cluster.request("PUT", new SearchServer(cluster.url).heads);
    await expect(ask(QUERIES[0]!)).rejects.toThrow(/denied access/);
  });

  test("queries give the same results while the cluster's manager dies", async () => {
    await cluster.start();
    const [{ node: manager }] = await cluster.request("GET", "_cat/master?format=json");
    cluster.asked = [...cluster.running].find((node) => node !== manager)!;
    use("spread", "reader");
    async function keepAsking(query: (typeof QUERIES)[number], at: number): Promise<void> {
      while (cluster.running.has(manager)) expect(await ask(query)).toEqual(expected[at]);
      expect(await ask(query)).toEqual(expected[at]);
    }
    await Promise.all([killDuring(manager, "search", 4), ...QUERIES.map(keepAsking)]);
  });

  test("indexing outlasts a node, and leaves a whole revision and no litter", async () => {
    await cluster.start();
    use("spread", "writer");
    const count = async () => (await cluster.request("GET", `${documents()}/_count`)).count;
    const before = await count();
    await removeRepository({ searchUrl: cluster.url, name: "engine" });
    const [{ files, sent, warnings }] = await Promise.all([
      publish("engine"),
      killDuring(others()[0]!, "indexing", 10),
    ]);
    expect([sent.files, warnings, await count()]).toEqual([files, [], before]);
    // Deleted documents count in the server's statistics until they are merged away, which moves the scores a little.
    const first = (result) => [result.repositories?.[0].name, result.files[0].path, result.functions[0].id];
    expect((await Promise.all(QUERIES.map(ask))).map(first)).toEqual(expected.map(first));
  });

  test("with shards gone, and then the node that is asked, every query is an error", async () => {
    use("spread", "reader");
    for (const node of [others()[0]!, cluster.asked]) {
      cluster.kill(node);
      const errors = await Promise.all(QUERIES.map((query) => ask(query).catch((error) => error)));
      const message = expect.stringMatching(/Check the (cluster's health|address)/);
      expect(errors).toMatchObject(QUERIES.map(() => ({ code: "network-failed", message })));
    }
  });
});
