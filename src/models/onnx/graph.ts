import protobuf from "protobufjs";

type Values = Float32Array | Int8Array | BigInt64Array;

/** The fields of onnx.proto that are used here. */
const SCHEMA = `
  syntax = "proto2";
  message Model { optional int64 version = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float real = 2; optional int64 integer = 3; repeated int64 integers = 8;
    optional int32 kind = 20;
  }
  message Tensor { repeated int64 shape = 1; optional int32 element = 2; optional string name = 8; optional bytes data = 9; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`;

/** The newest versions that every supported runtime reads. */
const IR_VERSION = 8;
const OPSETS = [
  { domain: "", version: 17 },
  { domain: "com.microsoft", version: 1 },
];

export const ELEMENTS = { float: 1, int8: 3, int64: 7 };
const KINDS = { real: 1, integer: 2, integers: 7 };

/** `epsilon` is the only attribute in use that is not whole. */
function attribute([name, value]: [string, number | readonly number[]]) {
  const kind = typeof value !== "number" ? "integers" : name === "epsilon" ? "real" : "integer";
  return { name, kind: KINDS[kind], [kind]: value };
}

const tensorOf = (name: string, element: number) => ({ name, type: { tensor: { element } } });

/** Writes an ONNX model, step by step. Each step gives the name of its result. */
export class Graph {
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];
  private readonly inputs: object[] = [];

  /** An input of whole numbers. */
  input(name: string): string {
    this.inputs.push(tensorOf(name, ELEMENTS.int64));
    return name;
  }

  constant(values: Values, shape: readonly number[] = [values.length]): string {
    const name = `constant${this.constants.length}`;
    const type = values instanceof Float32Array ? "float" : values instanceof Int8Array ? "int8" : "int64";
    const data = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, shape, element: ELEMENTS[type], data });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  add(a: string, b: string): string {
    return this.apply("Add", [a, b]);
  }

  multiply(a: string, b: string): string {
    return this.apply("Mul", [a, b]);
  }

  slice(x: string, axis: number, start: string, end: string): string {
    return this.apply("Slice", [x, start, end, this.integers(axis)]);
  }

  /** `name` is a standard operator's, or `domain:operator`. */
  apply(
    name: string,
    inputs: readonly string[],
    attributes: Record<string, number | readonly number[]> = {},
    result = `value${this.nodes.length}`,
  ): string {
    const [operator, domain] = name.split(":").reverse();
    this.nodes.push({
      operator,
      domain,
      inputs,
      outputs: [result],
      attributes: Object.entries(attributes).map(attribute),
    });
    return result;
  }

  /** The model, with `value` as its one output. */
  finish(output: string, value: string): Uint8Array {
    this.apply("Identity", [value], {}, output);
    const { nodes, constants, inputs } = this;
    const graph = { name: "model", nodes, constants, inputs, outputs: [tensorOf(output, ELEMENTS.float)] };
    const model = protobuf.parse(SCHEMA).root.lookupType("Model");
    return model.encode({ version: IR_VERSION, opsets: OPSETS, graph }).finish();
  }
}
