import { describe, expect, it } from "vitest";
import { seeded } from "../../../src/lab/dataset/random.ts";
import { addGradient, listwiseLoss, logisticLoss } from "../../../src/lab/train/gradient.ts";
import { optimize, randomNetwork } from "../../../src/lab/train/optimizer.ts";
import { Network } from "../../../src/models/network.ts";

const NAMES = ["a", "b", "c", "d"];

function sample(seed) {
  const random = seeded(seed);
  const network = randomNetwork(NAMES, 5, random);
  network.parameters.set(network.parameters.map((value) => value + random() - 0.5));
  const rows = Array.from({ length: 6 }, () => Float32Array.from(NAMES, () => (random() < 0.3 ? 0 : random())));
  return { network, rows };
}

describe.each([1, 2, 3])("with seed %i", (seed) => {
  it.each([
    ["listwise", listwiseLoss(2, [1, 1, 1, 3, 1, 7], 0.8)],
    ["logistic", logisticLoss([1, 0, 0.5, 0, 1, 0], 0.8)],
  ])("the %s gradient matches finite differences", (_, loss) => {
    const { network, rows } = sample(seed);
    const { parameters } = network;
    const gradient = new Float64Array(parameters.length);
    addGradient(network, { rows, loss }, gradient);
    const lossAt = (at, value) => {
      const kept = parameters[at];
      parameters[at] = value;
      const result = loss(Float64Array.from(rows, (row) => network.score(row))).value;
      parameters[at] = kept;
      return result;
    };
    const numeric = [...parameters].map((value, at) => (lossAt(at, value + 1e-6) - lossAt(at, value - 1e-6)) / 2e-6);
    expect(numeric.some((slope) => Math.abs(slope) > 0.01)).toBe(true);
    expect([...gradient]).toEqual(numeric.map((slope) => expect.closeTo(slope, 6)));
  });

  it("attributions add up to the difference in score", () => {
    const { network, rows } = sample(seed);
    const total = network.attribute(rows[0], rows[1]).reduce((sum, share) => sum + share, 0);
    expect(total).toBeCloseTo(network.score(rows[0]) - network.score(rows[1]), 6);
  });

  it("a stored network scores alike with its columns in another order, and ignores new ones", () => {
    const { network, rows } = sample(seed);
    const [a, b, c, d] = rows[0];
    const loaded = Network.from(network.toData(), ["d", "new", "c", "b", "a"]);
    expect(loaded.score(Float32Array.of(d, 9, c, b, a))).toBeCloseTo(network.score(rows[0]), 2);
  });
});

it("learns what no linear model can", () => {
  const random = seeded(1);
  const network = randomNetwork(["a", "b"], 8, random);
  const rows = [Float32Array.of(0, 1), Float32Array.of(1, 0), Float32Array.of(0, 0), Float32Array.of(1, 1)];
  const schedule = { epochs: 400, batch: 1, rate: 0.05, decay: 0 };
  optimize(network, [{ rows, loss: listwiseLoss(2, [], 1) }], (group) => [group], schedule, random);
  const [first, second, ...others] = rows.map((row) => network.score(row));
  expect(Math.min(first, second)).toBeGreaterThan(Math.max(...others) + 2);
});
