// Late interaction (Khattab and Zaharia, 2020): each token of one text is paired with the closest token of the other.
// training/train_encoder.py trains the same sums.
import type { Matrix } from "../onnx/session.ts";
import { dot } from "./pooling.ts";

/** Only this many of a token's dimensions are compared. */
const DIMENSIONS = 96;
/** So many tokens of each text are compared at once. */
const BLOCK = 3;

export interface TokenVectors {
  /** Of length one, `DIMENSIONS` for each token, and then zeros up to a whole block. */
  readonly directions: Float32Array;
  /** Each token's share of the lengths, by which a tuned model says what matters. */
  readonly weights: Float32Array;
}

export function tokenVectorsOf({ values, rows, columns }: Matrix): TokenVectors {
  const directions = new Float32Array(Math.ceil(rows / BLOCK) * BLOCK * DIMENSIONS);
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
  const [lastOfA, lastOfB] = [bestOfA.length - 1, bestOfB.length - 1];
  for (let i = 0; i <= lastOfA; i += BLOCK) {
    for (let j = 0; j <= lastOfB; j += BLOCK) {
      const block = cosinesAt(a.directions, i * DIMENSIONS, b.directions, j * DIMENSIONS);
      for (let row = 0; row < BLOCK && i + row <= lastOfA; row++) {
        for (let column = 0; column < BLOCK && j + column <= lastOfB; column++) {
          const cosine = block[row * BLOCK + column]!;
          if (cosine > bestOfA[i + row]!) bestOfA[i + row] = cosine;
          if (cosine > bestOfB[j + column]!) bestOfB[j + column] = cosine;
        }
      }
    }
  }
  return [dot(bestOfA, a.weights), dot(bestOfB, b.weights)];
}

/** The cosines of three tokens with three others. Each number that is read serves three sums, which stay in registers. */
function cosinesAt(a: Float32Array, i: number, b: Float32Array, j: number): number[] {
  let s00 = 0,
    s01 = 0,
    s02 = 0,
    s10 = 0,
    s11 = 0,
    s12 = 0,
    s20 = 0,
    s21 = 0,
    s22 = 0;
  for (const end = i + DIMENSIONS; i < end; i++, j++) {
    const b0 = b[j]!;
    const b1 = b[j + DIMENSIONS]!;
    const b2 = b[j + 2 * DIMENSIONS]!;
    const a0 = a[i]!;
    s00 += a0 * b0;
    s01 += a0 * b1;
    s02 += a0 * b2;
    const a1 = a[i + DIMENSIONS]!;
    s10 += a1 * b0;
    s11 += a1 * b1;
    s12 += a1 * b2;
    const a2 = a[i + 2 * DIMENSIONS]!;
    s20 += a2 * b0;
    s21 += a2 * b1;
    s22 += a2 * b2;
  }
  return [s00, s01, s02, s10, s11, s12, s20, s21, s22];
}
