import { Network } from "../../models/network.ts";
import { type Random, shuffled } from "../dataset/random.ts";
import { addGradient, type RowGroup } from "./gradient.ts";

export interface Schedule {
  readonly epochs: number;
  /** Items per step. */
  readonly batch: number;
  readonly rate: number;
  readonly decay: number;
  /** No parameter falls below this. */
  readonly floor?: number;
  /** For each input, whether its weights learn. If given, all other parameters stay as they are. */
  readonly learning?: readonly boolean[];
}

const BETA1 = 0.9;
const BETA2 = 0.995;
const EPSILON = 1e-6;

/** A linear path of zeros and a small random hidden layer. */
export function randomNetwork(names: readonly string[], hidden: number, random: Random): Network {
  const network = new Network(names, hidden);
  const { parameters, lanes, biasesAt, outputsAt } = network;
  if (hidden === 0) return network;
  const spread = 2 / Math.sqrt(names.length);
  for (let at = 0; at < biasesAt; at++) if (at % lanes !== 0) parameters[at] = (2 * random() - 1) * spread;
  for (let lane = 1; lane < lanes; lane++) parameters[outputsAt + lane] = (2 * random() - 1) / Math.sqrt(hidden);
  return network;
}

/** AdamW (Loshchilov and Hutter, 2019), with the rate falling to zero. `groupsOf` may sample anew each epoch. */
export function optimize<T>(
  network: Network,
  items: readonly T[],
  groupsOf: (item: T) => RowGroup[],
  { epochs, batch, rate, decay, floor = -Infinity, learning }: Schedule,
  random: Random,
): void {
  const { parameters, lanes } = network;
  const [gradient, mean, square] = [1, 2, 3].map(() => new Float64Array(parameters.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  const steps = epochs * Math.ceil(items.length / batch);
  let step = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    const order = shuffled(items, random);
    for (let start = 0; start < order.length; start += batch) {
      gradient.fill(0);
      for (const group of order.slice(start, start + batch).flatMap(groupsOf)) addGradient(network, group, gradient);
      const now = rate * (1 - step++ / steps);
      const [meanScale, squareScale] = [1 / (1 - BETA1 ** step), 1 / (1 - BETA2 ** step)];
      for (let at = 0; at < parameters.length; at++) {
        if (learning && !learning[Math.floor(at / lanes)]) continue;
        const slope = gradient[at]! / batch;
        mean[at] = BETA1 * mean[at]! + (1 - BETA1) * slope;
        square[at] = BETA2 * square[at]! + (1 - BETA2) * slope * slope;
        const change = (mean[at]! * meanScale) / (Math.sqrt(square[at]! * squareScale) + EPSILON);
        parameters[at] = Math.max(floor, parameters[at]! - now * (change + decay * parameters[at]!));
      }
    }
  }
}
