import type { Precision } from "../../options/options.ts";
import type { Dimensions } from "./architecture.ts";
import { ELEMENTS, Graph } from "./graph.ts";
import type { Checkpoint, Weights } from "./safetensors.ts";

/** Without VNNI, a processor adds pairs of products in 16 bits, which weights of the full 8 bits can overflow. */
const LARGEST_INT8 = 63;
/** Added to the attention paid to padding. */
const MASKED = -10_000;
/** From [batch, token, head, feature] to heads before tokens, and back. */
const HEADS_FIRST = [0, 2, 1, 3];
const HEADS_FIRST_TRANSPOSED = [0, 2, 3, 1];

/** The graph of a transformer encoder, with the layers that all its kinds share. Weights are named as in `checkpoint`. */
export class TransformerGraph extends Graph {
  readonly tokenIds = this.input("input_ids");
  /** The number of tokens in each input, as a list of one. */
  readonly length = this.apply("Shape", [this.tokenIds], { start: 1 });
  private readonly checkpoint: Checkpoint;
  private readonly dimensions: Dimensions;
  private readonly precision: Precision;
  private readonly mask = this.paddingMask();

  constructor(checkpoint: Checkpoint, dimensions: Dimensions, precision: Precision) {
    super();
    this.checkpoint = checkpoint;
    this.dimensions = dimensions;
    this.precision = precision;
  }

  has(name: string): boolean {
    return this.checkpoint.has(name);
  }

  stored(name: string): string {
    const { values, shape } = this.checkpoint.read(name);
    return this.constant(values, shape);
  }

  /** Each token's embedding, plus that of the text that it is from. */
  embeddings(): string {
    const words = this.apply("Gather", [this.stored("embeddings.word_embeddings.weight"), this.tokenIds]);
    const types = this.apply("Gather", [
      this.stored("embeddings.token_type_embeddings.weight"),
      this.input("token_type_ids"),
    ]);
    return this.add(words, types);
  }

  layerNorm(name: string, x: string): string {
    const { epsilon } = this.dimensions;
    return this.apply("LayerNormalization", [x, this.stored(`${name}.weight`), this.stored(`${name}.bias`)], {
      epsilon,
    });
  }

  /** With a bias if the checkpoint has one. */
  linear(name: string, x: string, precision = this.precision): string {
    // To ONNX, an empty name is an input that is left out.
    const bias = this.has(`${name}.bias`) ? this.stored(`${name}.bias`) : "";
    if (precision === "int8") {
      const { values, shape, scales } = quantize(this.checkpoint.read(`${name}.weight`));
      const weights = [this.constant(values, shape), this.constant(scales)];
      return this.apply("com.microsoft:DynamicQuantizeMatMul", [x, ...weights, "", bias]);
    }
    const product = this.apply("MatMul", [x, this.apply("Transpose", [this.stored(`${name}.weight`)])]);
    return bias ? this.add(product, bias) : product;
  }

  /** From [batch, token, feature] to [batch, token, head, feature]. */
  splitHeads(x: string): string {
    return this.apply("Reshape", [x, this.integers(0, 0, this.dimensions.heads, -1)]);
  }

  /** Scaled dot-product attention. Its inputs are split into heads, and its result is joined again. */
  attention(queries: string, keys: string, values: string): string {
    const transposed = (x: string, perm: number[]) => this.apply("Transpose", [x], { perm });
    const { width, heads } = this.dimensions;
    const scaled = this.multiply(transposed(queries, HEADS_FIRST), this.scalar((width / heads) ** -0.5));
    const scores = this.apply("MatMul", [scaled, transposed(keys, HEADS_FIRST_TRANSPOSED)]);
    const shares = this.apply("Softmax", [this.add(scores, this.mask)]);
    const mixed = this.apply("MatMul", [shares, transposed(values, HEADS_FIRST)]);
    return this.apply("Reshape", [transposed(mixed, HEADS_FIRST), this.integers(0, 0, -1)]);
  }

  private paddingMask(): string {
    const isText = this.apply("Cast", [this.input("attention_mask")], { to: ELEMENTS.float });
    const isPadding = this.apply("Sub", [this.scalar(1), isText]);
    return this.apply("Unsqueeze", [this.multiply(isPadding, this.scalar(MASKED)), this.integers(1, 2)]);
  }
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
