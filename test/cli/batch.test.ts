import fc from "fast-check";
import { expect, test } from "vitest";
import { inputLines, TOO_LONG } from "../../src/cli/input-lines.ts";
import { runCli } from "../support/cli.ts";
import { freshCache } from "../support/repositories.ts";
import { createProject, REPORT } from "./project.ts";

freshCache();
const project = createProject();
project.commit("Rename", { "src/labels.py": "def print_sticker(parcel):\n    return parcel.address\n" });

async function batch(input) {
  const { stdout, code } = await runCli(["--batch", "--top", "1"], { cwd: project.root, input });
  const lines = stdout.trimEnd().split("\n");
  return { code, answers: lines.map((line) => JSON.parse(line)) };
}

test("answers each line in order, and goes on after a bad one", async () => {
  const lines = [
    JSON.stringify({ id: "a", report: REPORT, author: "ignored" }),
    "{oops",
    "",
    JSON.stringify({ id: 4 }),
    "null",
    JSON.stringify({ id: 6, report: "wrong address", rev: "v9" }),
    JSON.stringify({ report: "wrong address", rev: "HEAD~" }),
    JSON.stringify({ report: "wrong address" }),
  ];
  const { code, answers } = await batch(lines.join("\n"));
  expect(answers).toMatchObject([
    { id: "a", line: 1, functions: [{ name: "RateTable.band" }] },
    { line: 2, error: { code: "invalid-data" } },
    { id: 4, line: 4, error: { message: expect.stringContaining('has no text under "report"') } },
    { line: 5, error: { code: "invalid-data" } },
    { id: 6, error: { code: "unknown-revision" } },
    { line: 7, functions: [{ name: "print_label" }] },
    { line: 8, functions: [{ name: "print_sticker" }] },
  ]);
  expect(code).toBe(2);
});

test("copies each number of an id digit for digit, also into an error", async () => {
  const ids = [
    "1234567890123456789",
    "-0.10000000000000000001",
    "1e400",
    '{"run":[18446744073709551615,"\\u009b",null]}',
  ];
  const lines = ids.map((id, at) => `{"user": {"id": 1}, "report": ${at % 2 ? "7" : '"band"'}, "id": ${id} }`);
  const { stdout } = await runCli(["--batch"], { cwd: project.root, input: lines.join("\n") });
  expect(stdout.match(/(?<=^\{"id":).*?(?=,"line":)/gm)).toEqual(ids);
});

test("reads a legacy encoding when it is named, and says so when it is not", async () => {
  const options = { cwd: project.root, input: Buffer.from('\n{"id": "Größe", "report": "band"}', "latin1") };
  expect((await runCli(["--batch"], options)).stderr).toMatch(/Line 2 is not valid UTF-8.*--encoding/);
  const { stdout, stderr } = await runCli(["--batch", "--encoding", "cp1252"], options);
  expect([JSON.parse(stdout).id, stderr]).toEqual(["Größe", ""]);
});

test.each(["utf8", "utf16le"] as const)("reads %s with a byte-order mark and CRLF", async (encoding) => {
  const line = JSON.stringify({ id: "Łódź", report: REPORT });
  const { code, answers } = await batch(Buffer.from(`\ufeff${line}\r\n${line}\r\n`, encoding));
  expect([code, ...answers.map(({ id }) => id)]).toEqual([0, "Łódź", "Łódź"]);
});

test("lines do not depend on where the chunks end, and long ones are dropped", async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "ł", "漢", "😀"), minLength: 1 }));
  const encoding = fc.constantFrom("utf8" as const, "utf16le" as const);
  const property = fc.asyncProperty(lines, encoding, fc.integer({ min: 3, max: 9 }), async (given, name, size) => {
    const bytes = Buffer.from(`\ufeff${given.join("\n")}`, name);
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    const read: unknown[] = [];
    for await (const line of inputLines(chunks(), 8)) read.push(line);
    expect(read).toEqual(given.map((line) => (line.length > 8 ? TOO_LONG : line)));
  });
  await fc.assert(property, { seed: 1 });
});
