import type { Pooling } from "../../options/options.ts";
import type { Matrix } from "../onnx/session.ts";

/** One vector of length one from the vectors of a text's tokens. */
export function pool({ values, rows, columns }: Matrix, pooling: Pooling): Float32Array {
  const first = pooling === "last" ? rows - 1 : 0;
  const pooled = values.slice(first * columns, (first + 1) * columns);
  if (pooling === "cls" || pooling === "last") return normalize(pooled);
  for (let start = columns; start < values.length; start += columns) {
    for (let i = 0; i < columns; i++) {
      pooled[i] = pooling === "max" ? Math.max(pooled[i]!, values[start + i]!) : pooled[i]! + values[start + i]!;
    }
  }
  return normalize(pooled);
}

export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}
