/** A protocol buffer in pieces, which are joined once at the end. */
type Message = readonly Uint8Array[];
type Values = Float32Array | Int8Array | BigInt64Array;

/** The newest versions that every supported runtime reads. */
const IR_VERSION = 8;
const OPSETS = { "": 17, "com.microsoft": 1 };

const ELEMENT_TYPES = { float: 1, int8: 3, int64: 7 };

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value % 128) | 128, ...varint(Math.floor(value / 128))];
}

const bytesOf = (values: Values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** A message from its fields, under their numbers in onnx.proto. */
function message(...fields: (readonly [number, number | string | Message])[]): Message {
  return fields.flatMap(([field, value]) => {
    if (typeof value === "number") return [Uint8Array.from([...varint(8 * field), ...varint(value)])];
    const pieces = typeof value === "string" ? [Buffer.from(value)] : value;
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    return [Uint8Array.from([...varint(8 * field + 2), ...varint(length)]), ...pieces];
  });
}

const each = <T>(field: number, values: readonly T[]) => values.map((value) => [field, value] as const);

/** `epsilon` is the only attribute in use that is not whole. */
function attribute([name, value]: [string, number | readonly number[]]): Message {
  if (typeof value !== "number") return message([1, name], [20, 7], ...each(8, value));
  if (name !== "epsilon") return message([1, name], [20, 2], [3, value]);
  return [...message([1, name], [20, 1]), Uint8Array.of(8 * 2 + 5), bytesOf(Float32Array.of(value))];
}

const tensorInfo = (name: string, type: number) => message([1, name], [2, message([1, message([1, type])])]);

/** Writes an ONNX model, step by step. Each step gives the name of its result. */
export class Graph {
  private readonly nodes: Message[] = [];
  private readonly constants: Message[] = [];
  private readonly inputs: Message[] = [];

  /** An input of whole numbers. */
  input(name: string): string {
    this.inputs.push(tensorInfo(name, ELEMENT_TYPES.int64));
    return name;
  }

  constant(values: Values, shape: readonly number[] = [values.length]): string {
    const name = `constant${this.constants.length}`;
    const type = values instanceof Float32Array ? "float" : values instanceof Int8Array ? "int8" : "int64";
    this.constants.push(message(...each(1, shape), [2, ELEMENT_TYPES[type]], [8, name], [9, [bytesOf(values)]]));
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** `operator` is a standard one's name, or `domain:name`. */
  apply(
    operator: string,
    inputs: readonly string[],
    attributes: Record<string, number | readonly number[]> = {},
    result = `value${this.nodes.length}`,
  ): string {
    const [name, domain = ""] = operator.split(":").reverse();
    const settings = Object.entries(attributes).map(attribute);
    this.nodes.push(message(...each(1, inputs), [2, result], [4, name!], ...each(5, settings), [7, domain]));
    return result;
  }

  /** The model, with `value` as its one output. */
  finish(output: string, value: string): Uint8Array {
    this.apply("Identity", [value], {}, output);
    const graph = message(...each(1, this.nodes), [2, "model"], ...each(5, this.constants), ...each(11, this.inputs), [
      12,
      tensorInfo(output, ELEMENT_TYPES.float),
    ]);
    const opsets = Object.entries(OPSETS).map(([domain, version]) => message([1, domain], [2, version]));
    return Buffer.concat(message([1, IR_VERSION], [7, graph], ...each(8, opsets)));
  }
}
