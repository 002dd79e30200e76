import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { loadCacheFile, saveCacheFile } from "../../cache/file.ts";
import { cachePath } from "../../cache/layout.ts";
import { PRECISIONS, type Precision } from "../../options/options.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { type Architecture, architectureOf } from "./architecture.ts";

/** The usual names of a model's graph, at its top or under `onnx/`. Of a T5, only the encoder is run. */
const GRAPHS: Record<Precision, readonly string[]> = {
  int8: ["model_quantized.onnx", "model_int8.onnx", "model_qint8_avx512_vnni.onnx", "encoder_model_quantized.onnx"],
  fp32: ["model.onnx", "encoder_model.onnx"],
};
const SAFETENSORS = "model.safetensors";
/** Raise it when convert.ts writes another graph. */
const CONVERSION_VERSION = 3;

export const EXPORT_ADVICE = "Give an ONNX export of it, such as the hub's onnx-community publishes.";

/** An ONNX model itself, or the paths of its graph and of the weights that lie beside that. */
export type OnnxModel = Uint8Array | readonly string[];

/** The file of a model that is to be run. */
export interface GraphSource {
  readonly name: string;
  readonly precision: Precision;
  /** Names the weights by their content. */
  readonly digest: string;
  read(): Promise<OnnxModel>;
}

/** The first of `precisions` that the model has. One that has none is converted from its safetensors, if it can be. */
export async function graphSourceOf(files: ModelFiles, precisions: readonly Precision[]): Promise<GraphSource> {
  const nameOf = (precision: Precision) =>
    GRAPHS[precision].flatMap((name) => [`onnx/${name}`, name]).find((name) => files.names.includes(name));
  const precision = precisions.find(nameOf);
  if (precision) return exported(files, nameOf(precision)!, precision);

  const config = files.names.includes(SAFETENSORS) && (await files.json("config.json", z.unknown()));
  const architecture = architectureOf(config);
  if (architecture) return converted(files, architecture, precisions[0]!);

  const other = PRECISIONS.find(nameOf);
  const message = other
    ? `There are only ${other} weights of ${files.model}. Give --encoder-precision ${other}.`
    : `${files.model} has no ONNX model, and is no BERT, ModernBERT or NomicBert in ${SAFETENSORS}. ${EXPORT_ADVICE}`;
  throw new WherefixError("invalid-option", message);
}

async function exported(files: ModelFiles, name: string, precision: Precision): Promise<GraphSource> {
  const weights = files.names.filter((other) => other.startsWith(`${name}_data`) || other === `${name}.data`);
  const paths: string[] = [];
  const digests: string[] = [];
  for (const part of [name, ...weights]) {
    paths.push(await files.path(part));
    digests.push(await files.sha256(part));
  }
  return { name, precision, digest: digests.join(), read: async () => paths };
}

/** Converting takes longer than a query, and twice its memory, so the result is kept. */
async function converted(files: ModelFiles, architecture: Architecture, precision: Precision): Promise<GraphSource> {
  const digest = [await files.sha256(SAFETENSORS), precision].join();
  const stored = cachePath("program", JSON.stringify([CONVERSION_VERSION, digest, architecture]));
  async function convertAndKeep() {
    const { convert } = await import("./convert.ts");
    const model = await convert(await files.path(SAFETENSORS), architecture, precision);
    await saveCacheFile(stored, model);
    return model;
  }
  return { name: SAFETENSORS, precision, digest, read: async () => loadCacheFile(stored) ?? convertAndKeep() };
}
