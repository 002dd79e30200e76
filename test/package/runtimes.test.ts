import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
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

/** The built package as npm would lay it out in `folder`, without the optional native runtime. */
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

test("the included runtime runs nothing when it is installed", () => {
  const { scripts } = JSON.parse(readFileSync("node_modules/onnxruntime-cpu/package.json", "utf8"));
  expect(Object.keys(scripts).filter((name) => name.endsWith("install"))).toEqual([]);
});

test("a model that is too new for the included runtime runs in WebAssembly", async () => {
  const encoder = temporaryFolder();
  cpSync("models/encoder", encoder, { recursive: true });
  const path = join(encoder, "onnx/model_quantized.onnx");
  // A model begins with the version of its format, and 1.17 reads up to 9.
  writeFileSync(path, readFileSync(path).fill(10, 1, 2));
  expect(await rank("dist/cli.js", "--encoder", encoder)).toEqual({
    scores: near(await rank("dist/cli.js"), 1),
    warnings: [],
  });
}, 120_000);

// The other tests run on the included version, which is the oldest that is supported.
test.runIf(HAS_BASH)(
  "the native runtime that the manual installs runs an export and a converted model",
  async () => {
    const folder = temporaryFolder({ "package.json": "{}" });
    await runExample(
      codeBlocks(page("reference/encoders.md"), "sh").find((block) => block.includes("onnxruntime-node")),
      folder,
    );
    const { version } = JSON.parse(readFileSync(join(folder, "node_modules/onnxruntime-node/package.json"), "utf8"));
    expect(version).not.toBe("1.17.0");

    const program = install(folder);
    expect(await rank(program)).toEqual({ scores: near(await rank("dist/cli.js"), 1), warnings: [] });
    const converted = ["--encoder", temporaryFolder(await nomicBertFiles()), "--pooling", "cls"];
    expect(await rank(program, ...converted)).toEqual({
      scores: near(await rank("dist/cli.js", ...converted), 3),
      warnings: [],
    });
  },
  400_000,
);
