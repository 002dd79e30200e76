import { createRequire } from "node:module";
import { dirname } from "node:path";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { STOCK_ENCODER } from "../../options/options.ts";
import { openModelFiles } from "../hub/model-files.ts";
import { type Matrix, Session } from "../onnx/session.ts";
import { TextTokenizer } from "../onnx/tokenizer.ts";
import { type Encoder, type EncoderSettings, LONGEST_BY_DEFAULT, type Side } from "./encoder.ts";
import { pool } from "./pooling.ts";
import { readRecipe } from "./recipe.ts";
import { tokenVectorsOf } from "./token-match.ts";

/** The output of a graph that pools by itself. */
const POOLED = "sentence_embedding";
const BY_TOKEN = ["last_hidden_state", "token_embeddings"];

/** The stock encoder's export omits the length that its original has in sentence-transformers. int8 doubles its speed. */
const STOCK = { length: 256, precision: "int8" } as const;

const architecture = z.object({ max_position_embeddings: z.nullish(z.int()), reads_sketches: z.optional(z.boolean()) });

function bundledFolder(): string {
  return dirname(createRequire(import.meta.url).resolve("#models/encoder/config.json"));
}

/** An ONNX sentence encoder from a folder or the hub; by default, the one that ships with wherefix. */
export async function localEncoder(settings: EncoderSettings, control: RunControl): Promise<Encoder> {
  const name = settings.encoder ?? "the bundled encoder";
  const files = { ...(await openModelFiles(settings.encoder ?? bundledFolder(), control)), model: name };
  const known = name === STOCK_ENCODER ? STOCK : undefined;
  const precision = settings.encoderPrecision ?? known?.precision;
  const session = await Session.load(files, precision ? [precision] : ["fp32", "int8"]);
  const tokenizer = await TextTokenizer.load(files);
  const recipe = await readRecipe(files);

  const config = await files.json("config.json", architecture);
  const positions = config?.max_position_embeddings ?? Number.POSITIVE_INFINITY;
  const usual = Math.min(recipe.length ?? known?.length ?? tokenizer.maxLength, positions, LONGEST_BY_DEFAULT);
  const length = settings.encoderLength ?? usual;
  if (length > positions) {
    throw new WherefixError("invalid-option", `Lower --encoder-length: ${name} reads ${positions} tokens at most.`);
  }

  const outputs = settings.pooling ? [...BY_TOKEN, POOLED] : [POOLED, ...BY_TOKEN];
  const output = outputs.find((wanted) => session.outputNames.includes(wanted)) ?? session.outputNames[0]!;
  const pooling = output === POOLED ? "cls" : (settings.pooling ?? recipe.pooling);
  if (!pooling) {
    const message = `${name} has layers that its ONNX model lacks. Convert it with training/convert_encoder.py.`;
    throw new WherefixError("invalid-option", message);
  }
  const prefixes = {
    query: settings.queryPrefix ?? recipe.queryPrefix,
    document: settings.documentPrefix ?? recipe.documentPrefix,
  };
  const vocabulary = await files.sha256("tokenizer.json");
  const tokenize = (texts: readonly string[], side: Side) =>
    texts.map((text) => {
      const whole = prefixes[side] + text;
      return tokenizer.encode(recipe.lowerCase ? whole.toLowerCase() : whole, length);
    });
  const byToken = BY_TOKEN.find((wanted) => session.outputNames.includes(wanted));
  const withTokens = (pooled: Matrix, tokens: Matrix) => ({
    vector: pool(pooled, pooling),
    tokens: tokenVectorsOf(tokens),
  });
  return {
    name,
    id: JSON.stringify([session.digest, vocabulary, length, output, pooling, recipe.lowerCase, prefixes.document]),
    advice: session.runtime.advice,
    readsSketches: config?.reads_sketches,
    embed: (texts, side, signal) =>
      session.run(tokenize(texts, side), [output], (matrix) => pool(matrix, pooling), signal),
    ...(byToken && {
      embedTokens: (texts, side, signal) => session.run(tokenize(texts, side), [output, byToken], withTokens, signal),
    }),
  };
}
