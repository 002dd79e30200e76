import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { temporaryName, writeAtomically } from "../../src/base/write-file.ts";
import { clearCache } from "../../src/cache/eviction.ts";
import { cachePath, ENTRY_KINDS } from "../../src/cache/layout.ts";
import { localize, open } from "../../src/library.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

afterEach(() => vi.unstubAllEnvs());

test("a user's own folders survive eviction and clearing, even under the cache's names", async () => {
  const folder = temporaryFolder({
    "repositories/shop/a.py": "x".repeat(9000),
    "models/shop.onnx": "",
    "training/run.py": "",
    "training/0123456789abcdef0123.csv": "",
    "clones/shop-0123456789abcdef0123.zip": "",
    "datasets/loc-bench.jsonl": "",
  });
  const listing = () => readdirSync(folder, { recursive: true }).sort();
  const before = listing();
  vi.stubEnv("WHEREFIX_CACHE", folder);
  vi.stubEnv("WHEREFIX_CACHE_MB", "0.001");
  await localize({ report: REPORT, repo: createProject().root });
  expect(listing()).not.toEqual(before);
  await clearCache();
  expect(listing()).toEqual(before);
});

test.each(ENTRY_KINDS)("clearing removes an entry of the kind %s, whole or half written", async (kind) => {
  const folder = freshCache();
  const path = cachePath(kind, "owner/my.name@v1");
  await writeAtomically(join(path, "file"), "whole");
  await writeAtomically(temporaryName(path), "half");
  await clearCache();
  expect(readdirSync(folder)).toEqual([]);
});

test("a cache inside the checkout is not indexed", async () => {
  const project = createProject();
  vi.stubEnv("WHEREFIX_CACHE", join(project.root, ".cache"));
  const localizer = await open({ repo: project.root });
  const first = await localizer.index();
  project.write({ ".cache/models/config.json": "{}" });
  expect(await localizer.index()).toEqual(first);
});
