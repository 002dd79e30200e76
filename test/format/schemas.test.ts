import { expect, test } from "vitest";
import * as z from "zod/mini";
import { resultSchema } from "../../src/localize/result.ts";
import { parseProjectFile, projectFile } from "../../src/options/project-file.ts";

// As input, objects stay open to the fields that later versions may add, and defaults are optional.
test.each([
  ["result", "A wherefix result", resultSchema],
  ["wherefix", "wherefix.json: the paths that wherefix ranks in this repository", projectFile],
])("schema/%s.schema.json is current (npm run schemas rewrites it)", async (name, title, schema) => {
  const json = { title, ...z.toJSONSchema(schema, { io: "input", target: "draft-7" }) };
  await expect(`${JSON.stringify(json, null, 2)}\n`).toMatchFileSnapshot(`../../schema/${name}.schema.json`);
});

test("wherefix.json gives its globs, and empty lists for what it omits", () => {
  const text = '{\r\n"$schema": "schema.json",\r\n"exclude": [" legacy/** "]\r\n}\r\n';
  expect(parseProjectFile(text)).toEqual({ include: [], exclude: ["legacy/**"] });
});

test.each([
  ['{"llmUrl": "http://localhost"}', /^wherefix\.json: .*llmUrl/],
  ['{"ranker": "model.json"}', /^wherefix\.json: .*ranker/],
  ['{"encoding": "ansi"}', /^wherefix\.json "encoding": Give an encoding such as/],
  ['{"encoding": {"*.c": "ansi"}}', /^wherefix\.json "encoding.*": Give an encoding such as/],
  ['{"include": "src"}', /^wherefix\.json "include": .*array/],
  ['{"include": ["src"],}', /^wherefix\.json is not valid JSON at position 20\./],
  ["", /^wherefix\.json is not valid JSON\./],
])("wherefix.json refuses %j", (text, message) => {
  const failure = expect.objectContaining({ code: "invalid-data", message: expect.stringMatching(message) });
  expect(() => parseProjectFile(text)).toThrow(failure);
});
