import { createRequire } from "node:module";
import { dirname } from "node:path";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { openModelFiles } from "../hub/model-files.ts";
import { type Matrix, Session } from "../onnx/session.ts";
import { EXPORT_ADVICE } from "../onnx/source.ts";
import { TextTokenizer } from "../onnx/tokenizer.ts";
import { type Encoder, type EncoderSettings, LONGEST_BY_DEFAULT, type Side } from "./encoder.ts";
import { pool } from "./pooling.ts";
import { cardOf, licenceWarnings } from "./published.ts";
import { readRecipe } from "./recipe.ts";
import { tokenVectorsOf } from "./token-match.ts";

/** The output of a graph that pools by itself. */
const POOLED = "sentence_embedding";
const BY_TOKEN = ["last_hidden_state", "token_embeddings"];

const modelConfig = z.object({
  max_position_embeddings: z.nullish(z.int()),
  n_positions: z.nullish(z.int()),
  max_trained_positions: z.nullish(z.int()),
  rotary_scaling_factor: z.nullish(z.number()),
  reads_sketches: z.optional(z.boolean()),
  reads_digests: z.optional(z.boolean()),
});

/** A NomicBert has names of its own. One that rescales its positions for longer texts is run only up to where it starts to. */
function positionsOf(config: z.output<typeof modelConfig> = {}): number {
  const ofNomicBert = config.rotary_scaling_factor ? config.max_trained_positions : config.n_positions;
  return config.max_position_embeddings ?? ofNomicBert ?? Number.POSITIVE_INFINITY;
}

function bundledFolder(): string {
  return dirname(createRequire(import.meta.url).resolve("#models/encoder/config.json"));
}

/** An ONNX sentence encoder from a folder or the hub; by default, the one that ships with wherefix. */
export async function localEncoder(settings: EncoderSettings, control: RunControl): Promise<Encoder> {
  const name = settings.encoder ?? "the bundled encoder";
  const files = { ...(await openModelFiles(settings.encoder ?? bundledFolder(), control)), model: name };
  const card = cardOf(name);
  const precision = settings.encoderPrecision ?? card.precision;
  const session = await Session.load(files, precision ? [precision] : ["fp32", "int8"]);
  const tokenizer = await TextTokenizer.load(files);
  const recipe = await readRecipe(files);

  const config = await files.json("config.json", modelConfig);
  const positions = positionsOf(config);
  const usual = Math.min(card.length ?? recipe.length ?? tokenizer.maxLength, positions, LONGEST_BY_DEFAULT);
  const length = settings.encoderLength ?? usual;
  if (length > positions) {
    throw new WherefixError("invalid-option", `Lower --encoder-length: ${name} reads ${positions} tokens at most.`);
  }

  const outputs = settings.pooling ? [...BY_TOKEN, POOLED] : [POOLED, ...BY_TOKEN];
  const output = outputs.find((wanted) => session.outputNames.includes(wanted)) ?? session.outputNames[0]!;
  const statedPooling = output === POOLED ? "cls" : (settings.pooling ?? recipe.pooling ?? card.pooling);
  const pooling = statedPooling ?? "mean";
  if (pooling === "custom") {
    throw new WherefixError("invalid-option", `${name} has layers that its ONNX model lacks. ${EXPORT_ADVICE}`);
  }
  const guess = `${name} does not say how to pool its tokens, so their mean is taken. Give --pooling as its card says.`;
  const prefixes = {
    query: settings.queryPrefix ?? (recipe.queryPrefix || card.queryPrefix) ?? "",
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
    warnings: [...licenceWarnings(name), ...session.runtime.warnings, ...(statedPooling ? [] : [guess])],
    reads: config?.reads_sketches ? "sketches" : config?.reads_digests ? "digests" : undefined,
    embed: (texts, side, signal) =>
      session.run(tokenize(texts, side), [output], (matrix) => pool(matrix, pooling), signal),
    ...(byToken && {
      embedTokens: (texts, side, signal) => session.run(tokenize(texts, side), [output, byToken], withTokens, signal),
    }),
  };
}
