import { type Network, sigmoid } from "../../models/network.ts";

/** The loss of some scores, and its slope with respect to each. */
export type Loss = (scores: Float64Array) => { readonly value: number; readonly slopes: Float64Array };

/** Rows that share one loss. */
export interface RowGroup {
  readonly rows: readonly Float32Array[];
  readonly loss: Loss;
}

/**
 * Each positive competes in a softmax with all negatives, and not with the other positives. The first `positives`
 * scores are theirs. A sampled negative stands for `multiples` of its kind.
 */
export function listwiseLoss(positives: number, multiples: readonly number[], weight: number): Loss {
  return (scores) => {
    const highest = Math.max(...scores);
    const odds = scores.map((score, i) => Math.exp(score - highest) * (multiples[i] ?? 1));
    const negatives = odds.subarray(positives).reduce((sum, value) => sum + value, 0);
    const slopes = new Float64Array(scores.length);
    let value = 0;
    let pressure = 0;
    for (let i = 0; i < positives; i++) {
      const total = odds[i]! + negatives;
      value -= (weight * (scores[i]! - highest - Math.log(total))) / positives;
      slopes[i] = (-weight * negatives) / total / positives;
      pressure += weight / total / positives;
    }
    for (let i = positives; i < scores.length; i++) slopes[i] = odds[i]! * pressure;
    return { value, slopes };
  };
}

/** Each score is the logit of its own target, which may lie between 0 and 1. */
export function logisticLoss(targets: ArrayLike<number>, weight: number): Loss {
  return (scores) => ({
    value: scores.reduce((sum, score, i) => sum + weight * (Math.log1p(Math.exp(score)) - targets[i]! * score), 0),
    slopes: scores.map((score, i) => weight * (sigmoid(score) - targets[i]!)),
  });
}

/** Adds the gradient of a group's loss to `gradient`, which is laid out like the parameters, and returns the loss. */
export function addGradient(network: Network, { rows, loss }: RowGroup, gradient: Float64Array): number {
  const { parameters, lanes, biasesAt, outputsAt } = network;
  const allSums = new Float64Array(rows.length * lanes);
  const scores = Float64Array.from(rows, (row, i) => {
    const score = network.score(row);
    allSums.set(network.sums, i * lanes);
    return score;
  });
  const { value, slopes } = loss(scores);
  const flows = new Float64Array(lanes);

  for (const [i, row] of rows.entries()) {
    const slope = slopes[i]!;
    for (let lane = 0; lane < lanes; lane++) {
      const sum = lane === 0 ? 0 : Math.max(0, allSums[i * lanes + lane]!);
      flows[lane] = lane === 0 ? slope : sum > 0 ? slope * parameters[outputsAt + lane]! : 0;
      gradient[outputsAt + lane]! += slope * sum;
      gradient[biasesAt + lane]! += flows[lane]!;
    }
    addInputGradient(network, row, flows, gradient);
  }
  return value;
}

function addInputGradient(network: Network, row: Float32Array, flows: Float64Array, gradient: Float64Array): void {
  const { starts, values, lanes } = network;
  const count = network.gather(row);
  for (let lane = 0; lane < lanes; lane += 4) {
    const a = flows[lane]!;
    const b = flows[lane + 1]!;
    const c = flows[lane + 2]!;
    const d = flows[lane + 3]!;
    for (let i = 0; i < count; i++) {
      const value = values[i]!;
      const at = starts[i]! + lane;
      gradient[at]! += value * a;
      gradient[at + 1]! += value * b;
      gradient[at + 2]! += value * c;
      gradient[at + 3]! += value * d;
    }
  }
}
