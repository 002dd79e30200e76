import type { Precision } from "../../options/options.ts";
import type { Dimensions } from "./architecture.ts";
import { ELEMENTS, Graph } from "./graph.ts";
import type { Checkpoint, Weights } from "./safetensors.ts";

/** Without VNNI, a processor adds pairs of products in 16 bits, which weights of the full 8 bits can overflow. */
const LARGEST_INT8 = 63;
/** A table is only read, so it may use all 8. */
const LARGEST_IN_TABLE = 127;
/** Added to the attention paid to what a token must not see. */
const MASKED = -10_000;
/** Keeps a token of zeros from being divided by zero. */
const LEAST_PEAK = 1e-12;
/** From [batch, token, head, feature] to heads before tokens, and back. */
const HEADS_FIRST = [0, 2, 1, 3];
const HEADS_FIRST_TRANSPOSED = [0, 2, 3, 1];

/** The graph of a transformer encoder, with the layers that all its kinds share. Weights are named as in `checkpoint`. */
export class TransformerGraph extends Graph {
  readonly tokenIds = this.input("input_ids");
  /** The number of tokens in each input, as a list of one. */
  readonly length = this.apply("Shape", [this.tokenIds], { start: 1 });
  /** What is added to the attention paid to each token. */
  readonly paddingMask = this.maskOf(this.input("attention_mask"), 1, 2);
  private readonly checkpoint: Checkpoint;
  private readonly dimensions: Dimensions;
  private readonly precision: Precision;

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

  /** Each token's row of a table. */
  lookUp(name: string): string {
    const rowsOf = (table: string) => this.apply("Gather", [table, this.tokenIds]);
    if (this.precision === "fp32") return rowsOf(this.stored(`${name}.weight`));
    const table = this.checkpoint.read(`${name}.weight`);
    const { values, scales } = quantize(table, LARGEST_IN_TABLE);
    const rows = this.floats(rowsOf(this.constant(values, table.shape)));
    return this.multiply(rows, rowsOf(this.constant(scales, [scales.length, 1])));
  }

  /** With a bias if the checkpoint has one. */
  layerNorm(name: string, x: string): string {
    const { epsilon } = this.dimensions;
    const bias = this.has(`${name}.bias`) ? [this.stored(`${name}.bias`)] : [];
    return this.apply("LayerNormalization", [x, this.stored(`${name}.weight`), ...bias], { epsilon });
  }

  /** With a bias if the checkpoint has one. */
  linear(name: string, x: string, precision = this.precision): string {
    const bias = this.has(`${name}.bias`) ? this.stored(`${name}.bias`) : undefined;
    return this.product(x, this.checkpoint.read(`${name}.weight`), precision, bias);
  }

  /** The results of `count` layers without a bias, whose weights are stored as one. */
  stackedLinears(name: string, x: string, count: number): string[] {
    const { values, shape } = this.checkpoint.read(`${name}.weight`);
    const size = values.length / count;
    return Array.from({ length: count }, (_, at) => {
      const part = { values: values.subarray(at * size, (at + 1) * size), shape: [shape[0]! / count, shape[1]!] };
      return this.product(x, part, this.precision);
    });
  }

  /** A layer without a bias, for tokens of unlike sizes. In int8 they share one scale, so each is brought to size one. */
  linearByToken(name: string, x: string): string {
    if (this.precision === "fp32") return this.linear(name, x);
    const largest = this.apply("ReduceMax", [this.apply("Abs", [x])], { axes: [-1] });
    const peaks = this.add(largest, this.scalar(LEAST_PEAK));
    return this.multiply(this.linear(name, this.multiply(x, this.apply("Reciprocal", [peaks]))), peaks);
  }

  /** Scaled dot-product attention, in each head. */
  attention(queries: string, keys: string, values: string, mask = this.paddingMask): string {
    const { width, heads } = this.dimensions;
    const transposed = (x: string, perm: number[]) => this.apply("Transpose", [x], { perm });
    const byHead = (x: string, perm: number[]) => transposed(this.reshapeFeatures(x, heads, -1), perm);
    const scaled = this.multiply(byHead(queries, HEADS_FIRST), this.scalar((width / heads) ** -0.5));
    const scores = this.apply("MatMul", [scaled, byHead(keys, HEADS_FIRST_TRANSPOSED)]);
    const shares = this.apply("Softmax", [this.add(scores, mask)]);
    const mixed = this.apply("MatMul", [shares, byHead(values, HEADS_FIRST)]);
    return this.reshapeFeatures(transposed(mixed, HEADS_FIRST), width);
  }

  /**
   * RoPE (Su et al., arXiv:2104.09864): feature i of a head's first half and feature i of its second are a point, which is
   * turned by the token's position times the i-th frequency.
   */
  rotaryEmbedding(base: number): (x: string) => string {
    const { width, heads } = this.dimensions;
    const half = width / heads / 2;
    // The first half's sines are subtracted, and a cosine is the same for either sign.
    const frequency = (i: number) => (i % (2 * half) < half ? -1 : 1) * base ** (-(i % half) / half);
    const frequencies = this.constant(Float32Array.from({ length: width }, (_, i) => frequency(i)));
    const angles = this.multiply(this.positions(1), frequencies);
    const [cosines, sines] = [this.apply("Cos", [angles]), this.apply("Sin", [angles])];
    return (x) => {
      const halves = this.reshapeFeatures(x, heads, 2, half);
      const swapped = this.reshapeFeatures(this.apply("Gather", [halves, this.integers(1, 0)], { axis: -2 }), width);
      return this.add(this.multiply(x, cosines), this.multiply(swapped, sines));
    };
  }

  /** Hides from each token the padding, and all that is more than `reach` tokens away. */
  windowMask(reach: number): string {
    const distances = this.apply("Abs", [this.apply("Sub", [this.positions(0), this.positions(1)])]);
    const isNear = this.apply("LessOrEqual", [distances, this.scalar(reach)]);
    return this.add(this.paddingMask, this.maskOf(isNear, 0, 1));
  }

  /** The tokens' positions as a matrix, whose size is one along `axis`. */
  private positions(axis: number): string {
    const count = this.floats(this.apply("Squeeze", [this.length]));
    return this.apply("Unsqueeze", [this.apply("Range", [this.scalar(0), count, this.scalar(1)]), this.integers(axis)]);
  }

  /** The `axes` are those of [batch, head, attending token, token] that `isSeen` lacks. */
  private maskOf(isSeen: string, ...axes: number[]): string {
    const isHidden = this.apply("Sub", [this.scalar(1), this.floats(isSeen)]);
    return this.apply("Unsqueeze", [this.multiply(isHidden, this.scalar(MASKED)), this.integers(...axes)]);
  }

  /** Keeps the axes of batch and token, and gives the rest this shape. */
  private reshapeFeatures(x: string, ...shape: number[]): string {
    return this.apply("Reshape", [x, this.integers(0, 0, ...shape)]);
  }

  private floats(x: string): string {
    return this.apply("Cast", [x], { to: ELEMENTS.float });
  }

  private product(x: string, weights: Weights, precision: Precision, bias?: string): string {
    if (precision === "int8") {
      const { values, scales } = quantize(weights, LARGEST_INT8);
      const [outputs = 0, inputs = 0] = weights.shape;
      const matrix = this.constant(transpose(values, outputs, inputs), [inputs, outputs]);
      // To ONNX, an empty name is an input that is left out.
      return this.apply("com.microsoft:DynamicQuantizeMatMul", [x, matrix, this.constant(scales), "", bias ?? ""]);
    }
    const product = this.apply("MatMul", [x, this.apply("Transpose", [this.constant(weights.values, weights.shape)])]);
    return bias ? this.add(product, bias) : product;
  }
}

/** A matrix in whole numbers up to `limit`, with a scale for each row. */
function quantize({ values, shape: [rows = 0, columns = 0] }: Weights, limit: number) {
  const rounded = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let largest = 0;
    for (let i = start; i < end; i++) largest = Math.max(largest, Math.abs(values[i]!));
    const scale = largest / limit || 1;
    for (let i = start; i < end; i++) rounded[i] = Math.round(values[i]! / scale);
    scales[row] = scale;
  }
  return { values: rounded, scales };
}

function transpose(values: Int8Array, rows: number, columns: number): Int8Array {
  const transposed = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) transposed[column * rows + row] = values[row * columns + column]!;
  }
  return transposed;
}
