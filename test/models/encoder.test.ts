import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { expect, test, vi } from "vitest";
import { open } from "../../src/library.ts";
import { loadEncoder } from "../../src/models/encoder/load.ts";
import { dot, pool } from "../../src/models/encoder/pooling.ts";
import { openModelFiles } from "../../src/models/hub/model-files.ts";
import { optimizingLate } from "../../src/models/onnx/runtime.ts";
import { STOCK_ENCODER } from "../../src/options/options.ts";
import { createRepository, freshCache, temporaryFolder } from "../support/repositories.ts";

// These tests download the default encoder from the hub.
freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");

const reference = JSON.parse(readFileSync(new URL("reference-vectors.json", import.meta.url), "utf8"));
const texts = reference.map(({ text, times }) => text.repeat(times));
const expected = reference.map(({ vector }) => Float32Array.from(vector.split(" ")));
const embed = async (settings, inputs, side = "document") =>
  (await loadEncoder({ encoder: STOCK_ENCODER, ...settings }, {})).embed(inputs, side);

const repository = createRepository({
  "rates.py": "def round_weight(kilos):\n    return int(kilos)\n",
  "login.go": "package a\n\nfunc CheckPassword(user, secret string) bool {\n\treturn hash(secret) == user\n}\n",
});
const report = "Cannot sign in: my credentials are refused";

/** The stock encoder in int8 as a folder, with more files. */
async function folderWith(extra) {
  const files = await openModelFiles(STOCK_ENCODER, {});
  const folder = temporaryFolder(
    Object.fromEntries(Object.entries(extra).map(([name, value]) => [name, JSON.stringify(value)])),
  );
  for (const name of ["tokenizer.json", "onnx/model_quantized.onnx"])
    cpSync(await files.path(name), join(folder, name));
  return folder;
}

test("the tests run on the native runtime", async () => {
  expect(await loadEncoder({}, {})).toMatchObject({ advice: undefined, warnings: [] });
});

test("starting the WebAssembly runtime leaves V8's flags as stored bytecode needs them", async () => {
  const usual = cachedDataVersionTag();
  expect(await optimizingLate(async () => cachedDataVersionTag())).not.toBe(usual);
  expect(cachedDataVersionTag()).toBe(usual);
});

test("vectors match those of sentence-transformers to 1e-3", { timeout: 300_000 }, async () => {
  for (const [i, vector] of (await embed({ encoderPrecision: "fp32" }, texts)).entries()) {
    expect(Math.max(...vector.map((value, j) => Math.abs(value - expected[i][j])))).toBeLessThan(1e-3);
  }
});

test("in int8 a vector stays close, and does not depend on the texts beside it", async () => {
  const together = await embed({}, texts);
  for (const [i, vector] of together.entries()) expect(dot(vector, expected[i])).toBeGreaterThan(0.97);
  expect(await embed({}, [texts[0]])).toEqual([together[0]]);
});

test("a folder's pooling, prefixes and length are honoured", async () => {
  const encoder = await folderWith({
    "1_Pooling/config.json": { pooling_mode_cls_token: true, pooling_mode_mean_tokens: false },
    "sentence_bert_config.json": { max_seq_length: 16 },
    "config_sentence_transformers.json": { prompts: { query: "find: ", passage: "code: " } },
  });
  const own = [...(await embed({ encoder }, [texts[3]], "query")), ...(await embed({ encoder }, [texts[3]]))];
  const prefixed = [`find: ${texts[3]}`, `code: ${texts[3]}`];
  expect(own).toEqual(await embed({ pooling: "cls", encoderLength: 16 }, prefixed));
  expect(own).not.toEqual(await embed({ encoderLength: 16 }, prefixed));
});

test("a guess at the pooling is said", async () => {
  const encoder = await folderWith({});
  expect((await loadEncoder({ encoder }, {})).warnings).toEqual([expect.stringContaining("Give --pooling")]);
  expect((await loadEncoder({ encoder, pooling: "mean" }, {})).warnings).toEqual([]);
});

test.each([
  ["mean", [0.6, 0.8]],
  ["cls", [1, 0]],
  ["last", [0, 1]],
  ["max", [0.6, 0.8]],
])("%s pooling", (pooling, vector) => {
  const values = pooling === "max" ? [3, 1, 1, 4] : [3, 0, 0, 4];
  expect(pool({ values: Float32Array.from(values), rows: 2, columns: 2 }, pooling)).toEqual(Float32Array.from(vector));
});

test("a model that cannot be used as it is says what to do", async () => {
  const dense = await folderWith({ "modules.json": [{ path: "2", type: "sentence_transformers.models.Dense" }] });
  await expect(embed({ encoder: dense }, [])).rejects.toThrow(/layers that its ONNX model lacks. Give an ONNX export/);
  await expect(embed({ encoder: temporaryFolder() }, [])).rejects.toThrow(
    /no ONNX model, and is no BERT, ModernBERT or NomicBert/,
  );
  await expect(embed({ encoder: temporaryFolder({ "model.onnx": "text" }) }, [])).rejects.toThrow(/does not load/);
  await expect(embed({ encoderLength: 513 }, [])).rejects.toThrow(/512 tokens at most/);
  await expect(embed({ encoder: undefined, encoderPrecision: "fp32" }, [])).rejects.toThrow(
    "There are only int8 weights of the bundled encoder. Give --encoder-precision int8.",
  );
});

test("swerank finds a function that shares no word with the report", async () => {
  const result = await (await open({ repo: repository.root })).localize({ report, pipeline: "swerank" });
  expect(result.functions.map(({ name }) => name)).toEqual(["CheckPassword", "round_weight"]);
  expect(result.files.map(({ path }) => path)).toEqual(["login.go", "rates.py"]);
  expect(result.warnings).toEqual([expect.stringContaining("may be a guess")]);
});
