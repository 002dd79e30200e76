import { createHash } from "node:crypto";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { localize } from "../../src/library.ts";
import { loadEncoder } from "../../src/models/encoder/load.ts";
import { dot } from "../../src/models/encoder/pooling.ts";
import { architectureOf } from "../../src/models/onnx/architecture.ts";
import { readSafetensors } from "../../src/models/onnx/safetensors.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { serve } from "../support/server.ts";
import { NOMIC_CONFIG, nomicBertFiles, safetensors } from "./nomic-bert.ts";
import reference from "./reference-nomic-bert.json" with { type: "json" };

freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");

const SWERANK = "Salesforce/SweRankEmbed-Small";
const files = await nomicBertFiles();

/** A hub that has these files under any name. */
beforeEach(async () => {
  const siblings = Object.keys(files).map((rfilename) => ({ rfilename }));
  const hub = await serve(({ url, method }, response) => {
    if (url.startsWith("/api/")) return response.end(JSON.stringify({ sha: "a".repeat(40), siblings }));
    const file = files[url.split("/").at(-1)];
    if (method === "HEAD") response.setHeader("etag", createHash("sha256").update(file).digest("hex"));
    response.end(file);
  });
  vi.stubEnv("HF_ENDPOINT", hub);
});

const vectorOf = async (settings, { text, times, side }) =>
  (await (await loadEncoder(settings, {})).embed([text.repeat(times)], side))[0];

function expectReference(vector, row) {
  for (const [i, value] of row.vector.split(" ").entries()) expect(vector[i]).toBeCloseTo(Number(value), 5);
}

test("SweRank's encoder gives the vectors of transformers, with its pooling, prefix and length", async () => {
  for (const row of reference) expectReference(await vectorOf({ encoder: SWERANK }, row), row);
  // Two texts of a batch are padded to one length.
  const rows = reference.slice(1, 3);
  const encoder = await loadEncoder({ encoder: SWERANK }, {});
  const batch = await encoder.embed(
    rows.map(({ text }) => text),
    "document",
  );
  for (const [i, row] of rows.entries()) expectReference(batch[i], row);
}, 120_000);

test("a result says that its licence is non-commercial", async () => {
  const repo = temporaryFolder({ "rates.py": "def band(kilos):\n    return kilos\n" });
  for (const pipeline of ["swerank", "deep"]) {
    const { warnings } = await localize({ report: "`band` fails on half kilos", repo, pipeline, encoder: SWERANK });
    expect(warnings).toContain(`The licence of ${SWERANK} allows non-commercial use only.`);
  }
}, 120_000);

test("CodeRankEmbed is read in the same way, also in int8, and has no such limit", async () => {
  const settings = { encoder: "nomic-ai/CodeRankEmbed", encoderPrecision: "int8" };
  const exact = await vectorOf({ encoder: SWERANK }, reference[0]);
  expect(dot(await vectorOf(settings, reference[0]), exact)).toBeGreaterThan(0.97);
  expect((await loadEncoder(settings, {})).warnings).toEqual([]);
}, 120_000);

test("the configuration is known in both spellings, and a variant of the network is not taken for it", () => {
  const ofTransformers = {
    model_type: "nomic_bert",
    hidden_act: "silu",
    hidden_size: 768,
    num_hidden_layers: 2,
    num_attention_heads: 12,
    layer_norm_eps: 1e-12,
    rope_parameters: { rope_type: "default", rope_theta: 1000 },
  };
  expect(architectureOf(NOMIC_CONFIG)).toMatchObject({ kind: "nomic-bert" });
  expect(architectureOf(ofTransformers)).toEqual(architectureOf(NOMIC_CONFIG));
  for (const variant of [{ prenorm: true }, { rotary_emb_fraction: 0.5 }, { moe_every_n_layers: 2 }]) {
    expect(architectureOf({ ...ofTransformers, ...NOMIC_CONFIG, ...variant })).toBeUndefined();
  }
});

test.each([
  ["F16", [0x3c00, 0xc100, 0x0001, 0], [1, -2.5, 2 ** -24, 0]],
  ["BF16", [0x3f80, 0xc020, 0x3380, 0], [1, -2.5, 2 ** -24, 0]],
])("weights in %s are widened", async (dtype, bits, values) => {
  const file = safetensors({ "bert.w": { dtype, shape: [4], data_offsets: [0, 8] } }, Uint16Array.from(bits));
  const checkpoint = await readSafetensors(join(temporaryFolder({ file }), "file"));
  expect([...checkpoint.read("w").values]).toEqual(values);
});
