import { join } from "node:path";
import { expect, test } from "vitest";
import { parsePlace, readDataset } from "../../../src/lab/dataset/instance.ts";
import { temporaryFolder } from "../../support/repositories.ts";

const row = { instance_id: "a", repo: "o/n", base_commit: "abc", problem_statement: "Größe", gold_files: ["a.py"] };
const line = (changes = {}) => JSON.stringify({ ...row, ...changes });
const read = (content) => readDataset(join(temporaryFolder({ "data.jsonl": content }), "data.jsonl"));

test("reads a file however it was saved", async () => {
  const text = `\ufeff${line({ unknown: 1 })}\r\n\r\n  \r\n${line({ instance_id: "b" })}`;
  for (const content of [text, Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    expect(await read(content)).toEqual([row, { ...row, instance_id: "b" }]);
  }
});

test.each([
  [`[\n${line()}\n]`, /holds a JSON array/],
  [`${line()}\n\n{"instance_id"`, /line 3 is not valid JSON/],
  [line({ repo: 7 }), /line 1 "repo": .*expected string/],
  [line({ edit_functions: ["a.py:f", "g"] }), /line 1 "edit_functions.1": expected path:name/],
  [line({ gold_files: undefined }), /line 1: no labels/],
  [`${line()}\n${line()}`, /line 2: instance_id "a" is also on line 1/],
  ["\n", /is empty/],
])("refuses %s", async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({ code: "invalid-data", message: expect.stringMatching(message) });
});

test("names a missing file", async () => {
  await expect(readDataset(join(temporaryFolder(), "none.jsonl"))).rejects.toThrow(/Cannot read .*none\.jsonl/);
});

test("reads C++ scopes in a place as dots", () => {
  expect(parsePlace("src/a.cc:Queue::drain")).toEqual({ path: "src/a.cc", name: "Queue.drain" });
});
