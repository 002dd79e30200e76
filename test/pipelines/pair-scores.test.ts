import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { pairScores } from "../../src/pipelines/transformer/pair-scores.ts";
import { freshCache } from "../support/repositories.ts";

/** Checks the scores, and returns the functions that the model had to read for them. */
async function read(id, functions, task = {}) {
  const asked = [];
  const score = async (some) => some.map((text) => asked.push(text) && text.length / 3);
  expect(await pairScores({ id, score }, functions, task)).toEqual(functions.map((text) => text.length / 3));
  return asked;
}

test("a function is read once for each report, unless the cache is damaged", async () => {
  const cache = freshCache();
  expect(await read("first", ["a", "bb", "a"])).toEqual(["a", "bb"]);
  expect(await read("first", ["ccc", "bb"])).toEqual(["ccc"]);
  expect(await read("second", ["a"])).toEqual(["a"]);
  for (const file of readdirSync(cache, { recursive: true, withFileTypes: true })) {
    if (file.isFile()) truncateSync(join(file.parentPath, file.name), 10);
  }
  expect(await read("first", ["a"])).toEqual(["a"]);
});

test("only a slow run says how to make the model quicker, and a process says it once", async () => {
  freshCache();
  let [now, pace] = [0, 10];
  vi.spyOn(performance, "now").mockImplementation(() => (now += pace));
  onTestFinished(() => void vi.restoreAllMocks());
  const notices = [];
  const task = { advice: "Install it.", onProgress: ({ notice }) => notice && notices.push(notice) };
  await read("quick", ["a"], task);
  expect(notices).toEqual([]);
  pace = 1500;
  for (const id of ["slow", "slow too"]) await read(id, ["a"], task);
  expect(notices).toEqual(["Install it."]);
});
