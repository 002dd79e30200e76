import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { freshCache } from "../support/repositories.ts";
import { startServe } from "./running.ts";

const page = readFileSync("docs/reference/http.md", "utf8");
const blocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, code]) => code);
const run = async (program, ...args) => (await promisify(execFile)(program, args)).stdout;

// The examples are written for a POSIX shell.
test.skipIf(process.platform === "win32")("the examples of docs/reference/http.md run", async () => {
  freshCache();
  const [start, ...commands] = blocks("sh");
  const { url } = await startServe(start.trim().split(" ").slice(2));
  const here = (code) => code.replaceAll("http://127.0.0.1:7349", url);

  const [result, verdict] = await Promise.all(
    commands.map(async (code) => JSON.parse(await run("sh", "-c", here(code)))),
  );
  expect(result.functions.map(({ path }) => path)).toEqual(Array(3).fill(expect.stringMatching(/\.py$/)));
  expect(verdict).toMatchObject({ outcome: "ranked", hit: { name: "RateTable.band" } });
  const [script] = blocks("js");
  expect(await run(process.execPath, "--input-type=module", "--eval", here(script))).toMatch(/^ManifestReader\.load /);
});
