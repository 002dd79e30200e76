import { readFileSync } from "node:fs";
import { openModelFiles } from "../../src/models/hub/model-files.ts";
import { STOCK_ENCODER } from "../../src/options/options.ts";

/** CodeRankEmbed's and SweRankEmbed-Small's network, with two of its twelve layers. */
export const NOMIC_CONFIG = {
  model_type: "nomic_bert",
  activation_function: "swiglu",
  n_embd: 768,
  n_head: 12,
  n_inner: 3072,
  n_layer: 2,
  n_positions: 8192,
  layer_norm_epsilon: 1e-12,
  prenorm: false,
  qkv_proj_bias: false,
  rotary_emb_base: 1000,
  rotary_emb_fraction: 1,
  rotary_emb_interleaved: false,
  rotary_scaling_factor: null,
  vocab_size: 30528,
};

const { n_embd: width, n_inner: inner, vocab_size: words } = NOMIC_CONFIG;
const norm = (name) => ({ [`${name}.weight`]: [width], [`${name}.bias`]: [width] });
const layer = (name) => ({
  [`${name}.attn.Wqkv.weight`]: [3 * width, width],
  [`${name}.attn.out_proj.weight`]: [width, width],
  [`${name}.mlp.fc11.weight`]: [inner, width],
  [`${name}.mlp.fc12.weight`]: [inner, width],
  [`${name}.mlp.fc2.weight`]: [width, inner],
  ...norm(`${name}.norm1`),
  ...norm(`${name}.norm2`),
});
const SHAPES = {
  "embeddings.word_embeddings.weight": [words, width],
  "embeddings.token_type_embeddings.weight": [2, width],
  ...norm("emb_ln"),
  ...layer("encoder.layers.0"),
  ...layer("encoder.layers.1"),
};

/** The file's weight at `position`, a multiple of 1/1024 within 1/16 of zero. reference-nomic-bert.py draws the same. */
function drawn(position) {
  const mixed = Math.imul(position, 0x9e3779b1);
  return ((Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 25) - 64) / 1024;
}

/** A safetensors file with tensors of these shapes. */
export function drawnWeights(shapes) {
  const header = {};
  const size = (shape) => shape.reduce((a, b) => a * b);
  const values = new Float32Array(Object.values(shapes).reduce((sum, shape) => sum + size(shape), 0));
  let start = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const end = start + size(shape);
    const gain = /(?:_ln|norm\d?)\.weight$/.test(name) ? 1 : 0;
    for (let at = start; at < end; at++) values[at] = gain + drawn(at);
    header[name] = { dtype: "F32", shape, data_offsets: [4 * start, 4 * end] };
    start = end;
  }
  return safetensors(header, values);
}

export function safetensors(header, { buffer }) {
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, Buffer.from(buffer)]);
}

/** The files of such a model, without those of sentence-transformers. Its vocabulary is BERT's, as the stock encoder's is. */
export async function nomicBertFiles() {
  const stock = await openModelFiles(STOCK_ENCODER, {});
  return {
    "config.json": Buffer.from(JSON.stringify(NOMIC_CONFIG)),
    "tokenizer.json": readFileSync(await stock.path("tokenizer.json")),
    "model.safetensors": drawnWeights(SHAPES),
  };
}
