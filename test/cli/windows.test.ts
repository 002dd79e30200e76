import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { windowPrompt } from "../../src/pipelines/llm/sliding.ts";
import { chatServer } from "../pipelines/chat-server.ts";
import { runCli } from "../support/cli.ts";
import { minedRows } from "../support/mined.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

freshCache();
const cwd = temporaryFolder({ "mined.jsonl": `\ufeff${minedRows()}`, "broken.jsonl": '\n{"repo": 1}\n', empty: "" });
const run = (line) => runCli(["windows", ...line.split(" ")], { cwd });

async function make(flags) {
  expect(await run(`make mined.jsonl --out windows.jsonl ${flags}`)).toMatchObject({ code: 0 });
  const lines = readFileSync(join(cwd, "windows.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line).messages.map(({ content }) => content));
}
async function score(script) {
  const { options } = await chatServer(script);
  return JSON.parse((await run(`score windows.jsonl --llm-url ${options.llmUrl} --llm-model m`)).stdout);
}
const reportOf = (user) => /<report>\n(.*)\n/.exec(user)[1];
const codeOf = (user) => Array.from(user.matchAll(/^\[\d+\] (.*\n.*)/gm), (match) => match[1]);
const placesOfTopic = (user) =>
  codeOf(user).flatMap((code, i) => (code.includes(`/${reportOf(user).split(" ")[1]}\n`) ? `[${i + 1}]` : []));

test.each(["mined", "other-fixes"])("with %s negatives, a window is the reranker's prompt", async (negatives) => {
  const windows = await make(`--size 4 --negatives ${negatives}`);
  expect(windows).toHaveLength(24);
  for (const [system, user, answer] of windows) {
    expect(windowPrompt(reportOf(user), codeOf(user), 12_288)).toMatchObject({ system, user });
    expect(new Set(codeOf(user)).size).toBe(4);
    expect(placesOfTopic(user)).toEqual([answer]);
    expect(user).toContain("items(1)");
  }
  expect(new Set(windows.map(([, , answer]) => answer)).size).toBe(4);
});

test("--filter keeps the positives that ranked well", async () => {
  expect(await make("--size 4 --filter 5")).toHaveLength(5);
});

test("--rotate shows the same functions with the edited one in every place", async () => {
  const plain = await make("--size 3");
  const rotated = await make("--size 3 --rotate");
  expect(rotated).toHaveLength(3 * plain.length);
  for (const [i, [, user]] of plain.entries()) {
    const rotations = rotated.slice(3 * i, 3 * i + 3);
    expect(rotations.map(([, , answer]) => answer).sort()).toEqual(["[1]", "[2]", "[3]"]);
    for (const [, turned, answer] of rotations) {
      expect(codeOf(turned).sort()).toEqual(codeOf(user).sort());
      expect(placesOfTopic(turned)).toEqual([answer]);
    }
  }
});

test("on rotations, a fixed answer scores chance, and they do not narrow the interval", async () => {
  await make("--size 2 --rotate");
  // Wilson's interval of 12 in 24.
  const firstChoice = { value: 0.5, low: expect.closeTo(0.314), high: expect.closeTo(0.686) };
  expect(await score(() => "[2]")).toMatchObject({ windows: 48, firstChoice });
});

test("scores a first choice as the reranker would take it", async () => {
  const windows = await make("--size 4");
  const knowing = await score(({ prompt }) => `${placesOfTopic(prompt)} > [1]`);
  expect(knowing).toMatchObject({ windows: 24, firstChoice: { value: 1 }, chance: 0.25, answered: 1 });
  const inPlace = windows.filter(([, , answer]) => answer === "[1]").length / 24;
  expect(await score(() => "No idea.")).toMatchObject({ firstChoice: { value: inPlace }, answered: 0 });
});

test.each([
  ["make mined.jsonl --out none --size 20", "No row makes a window"],
  ["make mined.jsonl --out none --tokens 100", "needs 400 tokens"],
  ["make mined.jsonl --out mined.jsonl", "would overwrite"],
  ["make broken.jsonl --out none", "broken.jsonl line 2"],
  ["make empty --out none", "is empty"],
  ["score mined.jsonl", "Give --llm-url"],
])("windows %s is bad input", async (line, message) => {
  expect(await run(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(join(cwd, "none"))).toBe(false);
});
