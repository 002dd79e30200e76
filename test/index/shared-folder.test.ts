import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { clearCache } from "../../src/cache/eviction.ts";
import { localize, open } from "../../src/library.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { temporaryFolder } from "../support/repositories.ts";

afterEach(() => vi.unstubAllEnvs());

test("a user's own folders survive eviction and clearing, even under the cache's names", async () => {
  const folder = temporaryFolder({
    "repositories/shop/a.py": "x".repeat(9000),
    "models/shop.onnx": "",
    "training/run.py": "",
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

test("a cache inside the checkout is not indexed", async () => {
  const project = createProject();
  vi.stubEnv("WHEREFIX_CACHE", join(project.root, ".cache"));
  const localizer = await open({ repo: project.root });
  const first = await localizer.index();
  project.write({ ".cache/models/config.json": "{}" });
  expect(await localizer.index()).toEqual(first);
});
