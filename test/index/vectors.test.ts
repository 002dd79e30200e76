import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cacheUsage, clearCache } from "../../src/cache/eviction.ts";
import { VectorStore } from "../../src/index/vectors.ts";
import { freshCache } from "../support/repositories.ts";

let cache = "";
beforeEach(() => {
  cache = freshCache();
});
afterEach(() => vi.unstubAllEnvs());

const vectorOf = (text) => Float32Array.of(text.length, text.charCodeAt(0));
const shards = () =>
  readdirSync(join(cache, "vectors"), { recursive: true })
    .filter((name) => name.endsWith(".vectors"))
    .map((name) => join(cache, "vectors", name));

/** Checks the vectors that a store gives, and returns the texts that it had embedded for them. */
async function embedded(texts, store = new VectorStore("model")) {
  const asked = [];
  const vectors = await store.vectorsOf(texts, async function* (missing) {
    asked.push(...missing);
    yield missing.map(vectorOf);
  });
  expect(vectors.map((vector) => [...vector])).toEqual(texts.map((text) => [...vectorOf(text)]));
  return asked.sort();
}

test("embeds each text once for each model", async () => {
  expect(await embedded(["a", "bb", "a"])).toEqual(["a", "bb"]);
  expect(await embedded(["bb", "ccc"])).toEqual(["ccc"]);
  expect(await embedded(["a"], new VectorStore("other"))).toEqual(["a"]);
});

test("keeps the work of an interrupted run", async () => {
  const interrupted = new VectorStore("model").vectorsOf(["a", "b", "c"], async function* (missing) {
    yield missing.slice(0, 2).map(vectorOf);
    throw new Error("stopped");
  });
  await expect(interrupted).rejects.toThrow("stopped");
  expect(await embedded(["a", "b", "c"])).toHaveLength(1);
});

test("a file with any byte flipped, or cut anywhere, is embedded again", async () => {
  await embedded(["a", "bb"]);
  const { length } = readFileSync(shards()[0]);
  for (let at = 0; at < length; at++) {
    for (const damage of [(bytes) => bytes.with(at, bytes[at] ^ 1), (bytes) => bytes.subarray(0, at)]) {
      for (const path of shards()) writeFileSync(path, damage(new Uint8Array(readFileSync(path))));
      expect(await embedded(["a", "bb"])).toEqual(["a", "bb"]);
    }
  }
});

test("merges the small files of many edits", async () => {
  const texts = [];
  for (let i = 1; i <= 40; i++) {
    texts.push("x".repeat(i));
    expect(await embedded(texts)).toHaveLength(1);
  }
  expect(shards().length).toBeLessThanOrEqual(17);
});

test("works without a writable cache", async () => {
  writeFileSync(join(cache, "vectors"), "");
  const store = new VectorStore("model");
  expect(await embedded(["a"], store)).toEqual(["a"]);
  expect(await embedded(["a"], store)).toEqual([]);
});

test("vectors count towards the cache's limit, and go when it is cleared", async () => {
  await embedded(["a"]);
  vi.stubEnv("WHEREFIX_CACHE_MB", "0.00001");
  await embedded(["b"]);
  expect(await embedded(["a", "b"])).toEqual(["a"]);
  expect((await cacheUsage()).bytes).toBeGreaterThan(0);
  await clearCache();
  expect(readdirSync(cache)).toEqual([]);
});
