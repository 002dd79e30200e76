import type { Precision } from "../../options/options.ts";
import type { BertConfig } from "./architecture.ts";
import { Graph } from "./graph.ts";
import { readSafetensors, type Weights } from "./safetensors.ts";

/** Without VNNI, a processor adds pairs of products in 16 bits, which weights of the full 8 bits can overflow. */
const LARGEST_INT8 = 63;
/** Added to the attention paid to padding. */
const MASKED = -10_000;

/** A BERT as an ONNX model that gives `logits` if it has a classifier, and else `last_hidden_state`. */
export async function bertGraph(path: string, config: BertConfig, precision: Precision): Promise<Uint8Array> {
  const find = await readSafetensors(path);
  const read = (name: string) => {
    const weights = find(name) ?? find(`bert.${name}`);
    if (!weights) throw new Error(`it has no 32-bit tensor ${name}`);
    return weights;
  };
  const graph = new Graph();
  const stored = (name: string, { values, shape } = read(name)) => graph.constant(values, shape);
  const scalar = (value: number) => graph.constant(Float32Array.of(value), []);
  const add = (a: string, b: string) => graph.apply("Add", [a, b]);
  const normed = (name: string, x: string) =>
    graph.apply("LayerNormalization", [x, stored(`${name}.LayerNorm.weight`), stored(`${name}.LayerNorm.bias`)], {
      epsilon: config.layer_norm_eps,
    });
  const exact = (name: string, x: string) => {
    const weights = graph.apply("Transpose", [stored(`${name}.weight`)]);
    return add(graph.apply("MatMul", [x, weights]), stored(`${name}.bias`));
  };
  const rounded = (name: string, x: string) => {
    const { values, shape, scales } = quantize(read(`${name}.weight`));
    const weights = [graph.constant(values, shape), graph.constant(scales), "", stored(`${name}.bias`)];
    return graph.apply("com.microsoft:DynamicQuantizeMatMul", [x, ...weights]);
  };
  const dense = precision === "int8" ? rounded : exact;

  const ids = graph.input("input_ids");
  const table = (name: string) => stored(`embeddings.${name}_embeddings.weight`);
  const width = graph.apply("Shape", [ids], { start: 1 });
  const embeddings = [
    graph.apply("Gather", [table("word"), ids]),
    graph.apply("Gather", [table("token_type"), graph.input("token_type_ids")]),
    graph.apply("Slice", [table("position"), graph.integers(0), width]),
  ];
  const padding = graph.apply("Sub", [scalar(1), graph.apply("Cast", [graph.input("attention_mask")], { to: 1 })]);
  const mask = graph.apply("Unsqueeze", [graph.apply("Mul", [padding, scalar(MASKED)]), graph.integers(1, 2)]);

  const heads = config.num_attention_heads;
  const attend = (name: string, asking: string, all: string) => {
    const byHead = (part: string, x: string, perm: number[]) => {
      const split = graph.apply("Reshape", [dense(`${name}.${part}`, x), graph.integers(0, 0, heads, -1)]);
      return graph.apply("Transpose", [split], { perm });
    };
    const queries = graph.apply("Mul", [
      byHead("query", asking, [0, 2, 1, 3]),
      scalar((config.hidden_size / heads) ** -0.5),
    ]);
    const scores = graph.apply("MatMul", [queries, byHead("key", all, [0, 2, 3, 1])]);
    const mixed = graph.apply("MatMul", [
      graph.apply("Softmax", [add(scores, mask)]),
      byHead("value", all, [0, 2, 1, 3]),
    ]);
    return graph.apply("Reshape", [
      graph.apply("Transpose", [mixed], { perm: [0, 2, 1, 3] }),
      graph.integers(0, 0, -1),
    ]);
  };

  const classifies = find("classifier.weight") !== undefined;
  let states = normed("embeddings", embeddings.reduce(add));
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    // A classifier reads only the first token of the last layer.
    const isCut = classifies && layer === config.num_hidden_layers - 1;
    const asking = isCut ? graph.apply("Gather", [states, graph.integers(0)], { axis: 1 }) : states;
    const heard = dense(`${name}.attention.output.dense`, attend(`${name}.attention.self`, asking, states));
    const middle = normed(`${name}.attention.output`, add(heard, asking));
    const wide = graph.apply("com.microsoft:Gelu", [dense(`${name}.intermediate.dense`, middle)]);
    states = normed(`${name}.output`, add(dense(`${name}.output.dense`, wide), middle));
  }
  if (!classifies) return graph.finish("last_hidden_state", states);
  const pooled = graph.apply("Tanh", [exact("pooler.dense", graph.apply("Flatten", [states]))]);
  return graph.finish("logits", exact("classifier", pooled));
}

/** A layer's weights, transposed and rounded, with a scale for each output. */
function quantize({ values, shape: [outputs = 0, inputs = 0] }: Weights) {
  const rounded = new Int8Array(values.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = values.subarray(output * inputs, (output + 1) * inputs);
    let largest = 0;
    for (let i = 0; i < inputs; i++) largest = Math.max(largest, Math.abs(row[i]!));
    const scale = largest / LARGEST_INT8 || 1;
    for (let i = 0; i < inputs; i++) rounded[i * outputs + output] = Math.round(row[i]! / scale);
    scales[output] = scale;
  }
  return { values: rounded, shape: [inputs, outputs], scales };
}
