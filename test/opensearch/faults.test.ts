// What a cluster answers while it loses a node: a fault that passes changes nothing, and one that stays is an error.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { listRepositories, localize, publishRepository } from "../../src/library.ts";
import { freshCache, temporaryFolder, writeFiles } from "../support/repositories.ts";
import { mockServer, WHOLE } from "./mock.ts";

vi.mock("node:timers/promises", async (original) => ({ ...(await original()), setTimeout: async () => {} }));

const name = "shop";
const report = "The wrong band for a parcel's weight";
const GONE = { type: "node_disconnected_exception", reason: "gone" };
const python = (name: string) => `def ${name}(weight):\n    return weight\n`;

const withShards = (shards: object) => (reply) => ({ ...reply, _shards: { ...WHOLE, ...shards } });
const withLast = (list: string, last: object[]) => (reply) => ({ [list]: [...reply[list].slice(0, -1), ...last] });

beforeEach(() => void freshCache());

/** A server that holds one revision, and a folder that has moved on from it. */
async function published() {
  const server = await mockServer();
  const { searchUrl } = server;
  const repo = temporaryFolder({ "rates.py": python("band"), "labels.py": python("label") });
  const publish = () => publishRepository({ searchUrl, repo, name });
  const ask = async () => ({
    held: await listRepositories({ searchUrl }),
    result: await localize({ searchUrl, name, report }),
  });
  await publish();
  writeFiles(repo, { "rates.py": python("new_band") });
  return { ...server, repo, publish, ask };
}

describe.each([
  ["a failed shard", "_search", withShards({ successful: 2, failed: 1, failures: [{ reason: GONE }] }), /2 of 3.*gone/],
  ["a shard that no node has", "_search", withShards({ successful: 2 }), /only 2 of 3 shards/],
  ["a shard that fails after its query", "_search", withShards({ failed: 1 }), /only 2 of 3 shards/],
  ["a lost search", "_search", () => ({ status: 404, error: { type: "search_phase_execution_exception" } }), /404/],
  ["an unreadable head", "repositories/_mget", withLast("docs", [{ error: GONE }]), /could not read.*gone/],
  ["an unreadable file", "files/_mget", withLast("docs", [{ error: GONE }]), /could not read.*gone/],
  ["a short list of files", "files/_mget", withLast("docs", []), /did not answer for every document/],
  ["a replica that lacks a file", "files/_mget", withLast("docs", [{ found: false }]), /has lost documents/],
  ["a reply that breaks off", "files/_mget", () => undefined, /No answer from/],
])("a query that meets %s", (_, endpoint, spoil, message) => {
  test("is whole if that passes, and else an error", async () => {
    const { ask, fail } = await published();
    const whole = await ask();
    fail(endpoint, spoil, 2);
    expect(await ask()).toEqual(whole);
    fail(endpoint, spoil);
    await expect(ask()).rejects.toMatchObject({ code: "network-failed", message: expect.stringMatching(message) });
  });
});

test.each([
  [{ timed_out: true }, /ran out of time/],
  [{ hits: undefined }, /left out a part/],
])("a search that answers %j is an error", async (damage, message) => {
  const { ask, fail } = await published();
  fail("_search", (reply) => ({ ...reply, ...damage }));
  await expect(ask()).rejects.toThrow(message);
});

describe.each([
  [
    "an item whose node died",
    "_bulk",
    withLast("items", [{ index: { status: 500, error: GONE } }]),
    /did not store.*gone/,
  ],
  ["an item without a shard", "_bulk", withLast("items", [{ index: { status: 503 } }]), /did not store/],
  ["an unconfirmed item", "_bulk", withLast("items", []), /did not confirm every document/],
  ["a reply that breaks off", "_bulk", () => undefined, /No answer from/],
  ["a failed refresh", "_refresh", withShards({ successful: 2, failed: 1 }), /could not refresh 1 of 3/],
  [
    "documents that cannot be found",
    "files/_search",
    (reply) => ({ ...reply, hits: { total: { value: 1 } } }),
    /has lost/,
  ],
])("indexing that meets %s", (_, endpoint, spoil, message) => {
  test("finishes if that passes", async () => {
    const { publish, ask, fail, documents } = await published();
    fail(endpoint, spoil, 2);
    expect((await publish()).warnings).toEqual([]);
    expect([(await ask()).result.functions[0]!.name, documents.size]).toEqual(["new_band", 3]);
  });

  test("leaves the old revision if that stays", async () => {
    const { publish, ask, fail } = await published();
    const before = await ask();
    fail(endpoint, spoil);
    await expect(publish()).rejects.toThrow(message);
    expect(await ask()).toEqual(before);
  });
});

test("a document that the login may not read is named as that", async () => {
  const { ask, fail } = await published();
  fail("_mget", withLast("docs", [{ error: { type: "security_exception" } }]), 1);
  await expect(ask()).rejects.toThrow(/denied access/);
});

test("a head that was stored, but never confirmed, is live", async () => {
  const { publish, ask, fail, documents } = await published();
  fail("_doc", () => undefined, 1);
  await publish();
  expect([(await ask()).result.functions[0]!.name, documents.size]).toEqual(["new_band", 3]);
});

test("an old head from a replica does not make a revision look published", async () => {
  const { publish, ask, fail, heads, documents, repo } = await published();
  const [oldHead, oldDocuments] = [heads.get(name), new Map(documents)];
  await publish();
  for (const [key, document] of oldDocuments) documents.set(key, document);
  writeFiles(repo, { "rates.py": python("band") });
  fail("repositories/_mget", () => ({ docs: [oldHead] }), 1);
  await publish();
  expect((await ask()).result.functions[0]!.name).toBe("band");
});
