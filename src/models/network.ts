import type { Table } from "./table.ts";

/** A network as stored. Inputs go by name, so a model outlives the addition of features. */
export interface NetworkData {
  /** Per input: its linear weight, then its weight into each hidden unit. */
  readonly inputs: Readonly<Record<string, readonly number[]>>;
  /** The output's bias, then each hidden unit's. */
  readonly biases: readonly number[];
  /** Each hidden unit's weight in the output. */
  readonly outputs: readonly number[];
}

/**
 * A linear model plus one hidden layer of rectified units. Lane 0 of each weight row is the linear path, and the
 * others are the hidden units, padded with dead ones to a multiple of four.
 * All parameters lie in one array: a row per input, the biases, the output weights.
 */
export class Network {
  readonly names: readonly string[];
  readonly lanes: number;
  readonly parameters: Float64Array;
  /** What the last call of `score` summed in each lane. */
  readonly sums: Float64Array;
  readonly starts: Int32Array;
  readonly values: Float64Array;
  readonly biasesAt: number;
  readonly outputsAt: number;

  constructor(names: readonly string[], hidden: number) {
    this.names = names;
    this.lanes = 4 * Math.ceil((hidden + 1) / 4);
    this.biasesAt = names.length * this.lanes;
    this.outputsAt = this.biasesAt + this.lanes;
    this.parameters = new Float64Array(this.outputsAt + this.lanes);
    this.sums = new Float64Array(this.lanes);
    this.starts = new Int32Array(names.length);
    this.values = new Float64Array(names.length);
  }

  /** The stored network, laid out for tables with these columns. A column that it never saw counts for nothing. */
  static from({ inputs, biases, outputs }: NetworkData, names: readonly string[]): Network {
    const network = new Network(names, outputs.length);
    for (const [i, name] of names.entries()) network.parameters.set(inputs[name] ?? [], i * network.lanes);
    network.parameters.set(biases, network.biasesAt);
    network.parameters.set(outputs, network.outputsAt + 1);
    return network;
  }

  toData(): NetworkData {
    const slice = (start: number, length: number) =>
      Array.from(this.parameters.subarray(start, start + length), (value) => Math.round(value * 1e4) / 1e4);
    return {
      inputs: Object.fromEntries(this.names.map((name, i) => [name, slice(i * this.lanes, this.lanes)])),
      biases: slice(this.biasesAt, this.lanes),
      outputs: slice(this.outputsAt + 1, this.lanes - 1),
    };
  }

  /** The score of a row, or of the one that begins at `start` in a table's values. */
  score(row: Float32Array, start = 0): number {
    const { parameters, sums, lanes, biasesAt, outputsAt, starts, values } = this;
    const count = this.gather(row, start);
    // Four lanes at a time keep their sums in registers, which is three times as fast.
    for (let lane = 0; lane < lanes; lane += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let i = 0; i < count; i++) {
        const value = values[i]!;
        const at = starts[i]! + lane;
        a += value * parameters[at]!;
        b += value * parameters[at + 1]!;
        c += value * parameters[at + 2]!;
        d += value * parameters[at + 3]!;
      }
      sums[lane] = a + parameters[biasesAt + lane]!;
      sums[lane + 1] = b + parameters[biasesAt + lane + 1]!;
      sums[lane + 2] = c + parameters[biasesAt + lane + 2]!;
      sums[lane + 3] = d + parameters[biasesAt + lane + 3]!;
    }
    let score = sums[0]!;
    for (let lane = 1; lane < lanes; lane++) if (sums[lane]! > 0) score += sums[lane]! * parameters[outputsAt + lane]!;
    return score;
  }

  /** Puts a row's inputs that are not zero in `values`, and where their weights begin in `starts`. */
  gather(row: Float32Array, start = 0): number {
    const { starts, values, lanes } = this;
    let count = 0;
    for (let input = 0; input < starts.length; input++) {
      const value = row[start + input]!;
      starts[count] = input * lanes;
      values[count] = value;
      count += Number(value !== 0);
    }
    return count;
  }

  scoreAll(table: Table): Float64Array {
    const scores = new Float64Array(table.rows);
    for (let row = 0; row < table.rows; row++) scores[row] = this.score(table.values, row * this.names.length);
    return scores;
  }

  /**
   * Each input's share of `score(row) - score(baseline)`, by integrated gradients (Sundararajan et al., 2017). They
   * are exact here: along the straight path, each hidden unit is active for a share of the way that has a closed form.
   */
  attribute(row: Float32Array, baseline: Float32Array): Float64Array {
    const { parameters, sums, lanes, outputsAt } = this;
    this.score(baseline);
    const from = sums.slice();
    this.score(row);
    const slopes = sums.map((to, lane) => {
      if (lane === 0) return 1;
      const start = from[lane]!;
      const active = to === start ? Number(to > 0) : (Math.max(to, 0) - Math.max(start, 0)) / (to - start);
      return active * parameters[outputsAt + lane]!;
    });
    const shares = new Float64Array(row.length);
    for (let input = 0; input < row.length; input++) {
      let slope = 0;
      for (let lane = 0; lane < lanes; lane++) slope += slopes[lane]! * parameters[input * lanes + lane]!;
      shares[input] = slope * (row[input]! - baseline[input]!);
    }
    return shares;
  }
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function softmax(scores: Float64Array): Float64Array {
  const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const shares = scores.map((score) => Math.exp(score - highest));
  const total = shares.reduce((a, b) => a + b, 0);
  return shares.map((share) => share / total);
}
