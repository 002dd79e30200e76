import type { Precision } from "../../options/options.ts";
import type { Architecture } from "./architecture.ts";
import { bertModel } from "./bert.ts";
import { modernBertModel } from "./modern-bert.ts";
import { nomicBertModel } from "./nomic-bert.ts";
import { readSafetensors } from "./safetensors.ts";
import { TransformerGraph } from "./transformer.ts";

/** The ONNX model of the weights in a safetensors file. */
export async function convert(path: string, architecture: Architecture, precision: Precision): Promise<Uint8Array> {
  const graph = new TransformerGraph(await readSafetensors(path), architecture, precision);
  switch (architecture.kind) {
    case "bert":
      return bertModel(graph, architecture);
    case "nomic-bert":
      return nomicBertModel(graph, architecture);
    case "modernbert":
      return modernBertModel(graph, architecture);
  }
}
