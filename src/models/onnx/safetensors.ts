import { readFile } from "node:fs/promises";
import * as z from "zod/mini";
import { memoized } from "../../base/memo.ts";

export interface Weights {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

/** A model's tensors by name. */
export interface Checkpoint {
  has(name: string): boolean;
  /** In 32 bits, however it is stored. */
  read(name: string): Weights;
}

const HEADER_LENGTH_BYTES = 8;
/** A model with a head keeps its encoder's tensors under one of these. */
const PREFIXES = ["", "bert.", "nomic_bert.", "model."];

const entry = z.object({
  dtype: z.enum(["F32", "F16", "BF16"]),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A safetensors file is the length of a JSON header, that header, and the raw data. */
export async function readSafetensors(path: string): Promise<Checkpoint> {
  const bytes = await readFile(path);
  const start = HEADER_LENGTH_BYTES + Number(bytes.readBigUInt64LE(0));
  if (start > bytes.length) throw new Error("it is no safetensors file");
  const header: Record<string, unknown> = JSON.parse(bytes.toString("utf8", HEADER_LENGTH_BYTES, start));
  const find = (name: string) => PREFIXES.map((prefix) => header[prefix + name]).find(Boolean);
  return {
    has: (name) => find(name) !== undefined,
    read(name) {
      const { data } = entry.safeParse(find(name));
      if (!data) throw new Error(`it has no floating-point tensor ${name}`);
      const [from, to] = data.data_offsets;
      if (start + to > bytes.length) throw new Error("it is cut off");
      return { shape: data.shape, values: toFloats(bytes.subarray(start + from, start + to), data.dtype) };
    },
  };
}

function toFloats(data: Uint8Array, dtype: z.output<typeof entry>["dtype"]): Float32Array {
  const isAligned = data.byteOffset % Float32Array.BYTES_PER_ELEMENT === 0;
  const { buffer, byteOffset, length } = isAligned ? data : new Uint8Array(data);
  if (dtype === "F32") return new Float32Array(buffer, byteOffset, length / Float32Array.BYTES_PER_ELEMENT);
  const halves = new Uint16Array(buffer, byteOffset, length / Uint16Array.BYTES_PER_ELEMENT);
  const values = new Float32Array(halves.length);
  const table = floatsByBits(dtype);
  for (let i = 0; i < values.length; i++) values[i] = table[halves[i]!]!;
  return values;
}

/** The value of each 16-bit float: a sign, an exponent and a fraction. Node 20 has no array of them. */
const floatsByBits = memoized((dtype: "F16" | "BF16") => {
  const fractionBits = dtype === "F16" ? 10 : 7;
  const bias = 2 ** (14 - fractionBits) - 1;
  return Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
    const sign = bits >> 15 ? -1 : 1;
    const exponent = (bits & 0x7fff) >> fractionBits;
    const fraction = (bits % 2 ** fractionBits) / 2 ** fractionBits;
    return sign * (exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias));
  });
});
