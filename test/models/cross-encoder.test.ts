import { cpSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { loadCrossEncoder } from "../../src/models/cross-encoder.ts";
import { openModelFiles } from "../../src/models/hub/model-files.ts";
import { Session } from "../../src/models/onnx/session.ts";
import { TextTokenizer } from "../../src/models/onnx/tokenizer.ts";
import { STOCK_ENCODER } from "../../src/options/options.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

// These tests download a cross-encoder and the default encoder from the hub.
const cache = freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");

const reference = JSON.parse(readFileSync(new URL("reference-logits.json", import.meta.url), "utf8"));
const { model, length, documents, cases } = reference;

/** The model as a folder without ONNX files, whatever the hub offers. */
async function safetensorsOnly() {
  const files = await openModelFiles(model, {});
  const folder = temporaryFolder();
  for (const name of ["config.json", "tokenizer.json", "model.safetensors"]) {
    cpSync(await files.path(name), join(folder, name));
  }
  return openModelFiles(folder, {});
}

test("a BERT in safetensors gives the logits of transformers, in padded batches", { timeout: 300_000 }, async () => {
  const files = await safetensorsOnly();
  const [session, tokenizer] = [await Session.load(files, ["fp32"]), await TextTokenizer.load(files)];
  for (const { query, logits } of cases) {
    const inputs = tokenizer.encodePairs(query, documents, length);
    expect(await session.run(inputs, ["logits"], ({ values }) => values[0])).toEqual(
      logits.map((logit) => expect.closeTo(logit, 2)),
    );
  }
});

test("a converted BERT is kept, and converted again if its copy is damaged", async () => {
  const files = await safetensorsOnly();
  const inputs = (await TextTokenizer.load(files)).encodePairs(cases[0].query, documents.slice(0, 1), length);
  const logits = async (from) =>
    (await Session.load(from, ["int8"])).run(inputs, ["logits"], ({ values }) => values[0]);
  const first = await logits(files);
  expect(await logits({ ...files, path: () => Promise.reject(new Error("read again")) })).toEqual(first);
  for (const name of readdirSync(join(cache, "programs"))) truncateSync(join(cache, "programs", name), 1000);
  expect(await logits(files)).toEqual(first);
});

test("in int8 a logit stays close, and does not depend on the pairs beside it", { timeout: 300_000 }, async () => {
  const crossEncoder = await loadCrossEncoder(model, length, {});
  for (const { query, logits } of cases) {
    const scores = await crossEncoder.score(query, documents);
    for (const [i, score] of scores.entries()) expect(Math.abs(score - logits[i])).toBeLessThan(0.75);
    expect(await crossEncoder.score(query, [documents[0]])).toEqual([scores[0]]);
  }
});

test("a model that cannot score pairs says so", async () => {
  const encoder = await loadCrossEncoder(STOCK_ENCODER, length, {});
  await expect(encoder.score("a", ["b"])).rejects.toThrow(/is no cross-encoder/);
  const config = readFileSync(await (await openModelFiles(model, {})).path("config.json"), "utf8");
  const damaged = temporaryFolder({ "config.json": config, "model.safetensors": "cut off" });
  await expect(loadCrossEncoder(damaged, length, {})).rejects.toThrow(/model.safetensors of .* does not load/);
});
