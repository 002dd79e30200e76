import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { nomicBertFiles } from "../models/nomic-bert.ts";
import { codeBlocks, page, runExample } from "../support/manual.ts";
import { temporaryFolder } from "../support/repositories.ts";
import { HAS_BASH } from "../support/systems.ts";

const repo = temporaryFolder({
  "rates.py": "def round_weight(kilos):\n    return int(kilos)\n",
  "login.go": "package a\n\nfunc CheckPassword(user, secret string) bool {\n\treturn hash(secret) == user\n}\n",
});

/** The built package as npm would lay it out in `folder`, which is without the native runtime. */
function install(folder) {
  const copy = (from, to) => cpSync(from, join(folder, "node_modules", to), { recursive: true });
  for (const name of ["dist", "grammars", "models", "package.json"]) copy(name, join("wherefix", name));
  for (const name of Object.keys(manifest.dependencies)) copy(join("node_modules", name), name);
  return join(folder, "node_modules/wherefix/dist/cli.js");
}

async function rank(program, ...flags) {
  const args = ["Cannot sign in: my credentials are refused", "--repo", repo, "--pipeline", "swerank", "--json"];
  const env = { ...process.env, NODE_PATH: "", WHEREFIX_THREADS: "2", WHEREFIX_CACHE: temporaryFolder() };
  const { stdout } = await promisify(execFile)(process.execPath, [program, ...args, ...flags], { env });
  const { functions, warnings } = JSON.parse(stdout);
  const scores = Object.fromEntries(functions.map(({ name, score }) => [name, score]));
  return { scores, warnings: warnings.filter((warning) => warning.includes("onnxruntime")) };
}

const near = ({ scores }, digits) =>
  Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, expect.closeTo(score, digits)]));

test("without the native runtime, WebAssembly ranks the same", async () => {
  const { scores, warnings } = await rank(install(temporaryFolder()));
  expect(Object.keys(scores)).toEqual(["CheckPassword", "round_weight"]);
  expect([scores, warnings]).toEqual([near(await rank("dist/cli.js"), 1), []]);
}, 120_000);

test("a native runtime that does not load is reported", async () => {
  const folder = temporaryFolder({ "node_modules/onnxruntime-node/index.js": 'require("./binding.node");' });
  const { scores, warnings } = await rank(install(folder));
  expect(Object.keys(scores)).toEqual(["CheckPassword", "round_weight"]);
  expect(warnings).toEqual([expect.stringMatching(/does not load \(Cannot find module '.\/binding.node'/)]);
}, 120_000);

// The other tests run on the oldest version that is supported.
test.runIf(HAS_BASH)(
  "the native runtime that the manual installs runs an export and a converted model",
  async () => {
    const folder = temporaryFolder({ "package.json": "{}" });
    await runExample(
      codeBlocks(page("reference/encoders.md"), "sh").find((block) => block.includes("onnxruntime-node")),
      folder,
    );
    const { version } = JSON.parse(readFileSync(join(folder, "node_modules/onnxruntime-node/package.json"), "utf8"));
    expect(version).not.toBe(manifest.devDependencies["onnxruntime-node"]);

    const program = install(folder);
    expect(await rank(program)).toEqual({ scores: near(await rank("dist/cli.js"), 1), warnings: [] });
    const converted = ["--encoder", temporaryFolder(nomicBertFiles()), "--pooling", "cls"];
    expect(await rank(program, ...converted)).toEqual({
      scores: near(await rank("dist/cli.js", ...converted), 3),
      warnings: [],
    });
  },
  400_000,
);
