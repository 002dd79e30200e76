import { readFile } from "node:fs/promises";
import * as z from "zod/mini";

export interface Weights {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

const entry = z.object({ dtype: z.literal("F32"), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

/** A look-up of the 32-bit tensors in a safetensors file, which is a length, a JSON header and the raw data. */
export async function readSafetensors(path: string): Promise<(name: string) => Weights | undefined> {
  const bytes = await readFile(path);
  const start = 8 + Number(bytes.readBigUInt64LE(0));
  const header: Record<string, unknown> = JSON.parse(bytes.toString("utf8", 8, start));
  return (name) => {
    const { data } = entry.safeParse(header[name]);
    if (!data) return undefined;
    const [from, to] = data.data_offsets;
    // A copy, as the data need not be aligned.
    return {
      shape: data.shape,
      values: new Float32Array(new Uint8Array(bytes.subarray(start + from, start + to)).buffer),
    };
  };
}
