import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { openModelFiles } from "./hub/model-files.ts";
import { type Matrix, Session } from "./onnx/session.ts";
import { TextTokenizer } from "./onnx/tokenizer.ts";

/** Reads a query and a document together, and says how well they fit. */
export interface CrossEncoder {
  /** As the user gave it. */
  readonly name: string;
  /** Stands for everything but the two texts that a score depends on. */
  readonly id: string;
  /** How to make it quicker, if there is a way. */
  readonly advice?: string;
  readonly warnings: readonly string[];
  /** One logit for each document. */
  score(query: string, documents: readonly string[], signal?: AbortSignal): Promise<number[]>;
}

/** Published rerankers read the query first; training/train_cross_encoder.py notes the order that it taught. */
const architecture = z.object({ max_position_embeddings: z.nullish(z.int()), document_first: z.optional(z.boolean()) });

/** A classifier of pairs from a folder or the hub, in int8 if it has that. A pair is cut to `wanted` tokens at most. */
export async function loadCrossEncoder(name: string, wanted: number, control: RunControl): Promise<CrossEncoder> {
  const files = await openModelFiles(name, control);
  const session = await Session.load(files, ["int8", "fp32"]);
  const tokenizer = await TextTokenizer.load(files);
  const config = await files.json("config.json", architecture);
  const positions = config?.max_position_embeddings ?? wanted;
  const length = Math.min(wanted, positions, tokenizer.maxLength);
  const output = session.outputNames.includes("logits") ? "logits" : session.outputNames[0]!;

  /** Of two classes, the second is the relevant one. */
  const logitOf = ({ values }: Matrix) => {
    if (values.length <= 2) return values.length === 1 ? values[0]! : values[1]! - values[0]!;
    const message = `${name} is no cross-encoder: it gives ${values.length} numbers for a pair. Give a model that gives one score.`;
    throw new WherefixError("invalid-option", message);
  };
  return {
    name,
    id: JSON.stringify([session.digest, await files.sha256("tokenizer.json"), length, config?.document_first]),
    advice: session.runtime.advice,
    warnings: session.runtime.warnings,
    score: (query, documents, signal) =>
      session.run(tokenizer.encodePairs(query, documents, length, config?.document_first), [output], logitOf, signal),
  };
}
