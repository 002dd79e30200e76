// Late interaction (Khattab and Zaharia, 2020): each token of one text is paired with the closest token of the other.
// training/train_encoder.py trains the same sums.
import type { Matrix } from "../onnx/session.ts";
import { dot } from "./pooling.ts";

/** Only this many of a token's dimensions are compared. */
const DIMENSIONS = 96;

export interface TokenVectors {
  /** Of length one, `DIMENSIONS` for each token. */
  readonly directions: Float32Array;
  /** Each token's share of the lengths, by which a tuned model says what matters. */
  readonly weights: Float32Array;
}

export function tokenVectorsOf({ values, rows, columns }: Matrix): TokenVectors {
  const directions = new Float32Array(rows * DIMENSIONS);
  const lengths = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const token = values.subarray(row * columns, row * columns + Math.min(columns, DIMENSIONS));
    lengths[row] = Math.sqrt(dot(token, token)) || 1;
    for (let i = 0; i < token.length; i++) directions[row * DIMENSIONS + i] = token[i]! / lengths[row]!;
  }
  const total = lengths.reduce((sum, length) => sum + length, 0);
  return { directions, weights: lengths.map((length) => length / total) };
}

/** How well the tokens of `a` are matched in `b`, and those of `b` in `a`, from 0 to 1. */
export function matchTokens(a: TokenVectors, b: TokenVectors): [number, number] {
  const [bestOfA, bestOfB] = [new Float32Array(a.weights.length), new Float32Array(b.weights.length)];
  for (let i = 0; i < bestOfA.length; i++) {
    for (let j = 0; j < bestOfB.length; j++) {
      const cosine = cosineAt(a.directions, i * DIMENSIONS, b.directions, j * DIMENSIONS);
      if (cosine > bestOfA[i]!) bestOfA[i] = cosine;
      if (cosine > bestOfB[j]!) bestOfB[j] = cosine;
    }
  }
  return [dot(bestOfA, a.weights), dot(bestOfB, b.weights)];
}

function cosineAt(a: Float32Array, i: number, b: Float32Array, j: number): number {
  let sum = 0;
  // Four products a step do not wait for each other.
  for (const end = i + DIMENSIONS; i < end; i += 4, j += 4) {
    sum += a[i]! * b[j]! + a[i + 1]! * b[j + 1]! + (a[i + 2]! * b[j + 2]! + a[i + 3]! * b[j + 3]!);
  }
  return sum;
}
