import { expect, test, vi } from "vitest";
import { dot, normalize } from "../../src/models/encoder/pooling.ts";
import { openModelFiles } from "../../src/models/hub/model-files.ts";
import { architectureOf } from "../../src/models/onnx/architecture.ts";
import { Session } from "../../src/models/onnx/session.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";
import { drawnWeights } from "./nomic-bert.ts";
import reference from "./reference-modern-bert.json" with { type: "json" };

freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");

const { config, shapes, inputs, states } = reference;
const folder = temporaryFolder({
  "config.json": JSON.stringify(config),
  "model.safetensors": drawnWeights(Object.fromEntries(shapes.map(([name, ...shape]) => [name, shape]))),
});
const expected = states.map((row) => Float32Array.from(row.split(" "), Number));

/** The last token's vector, for each input. */
async function lastStates(precision) {
  const session = await Session.load(await openModelFiles(folder, {}), [precision]);
  const tokens = inputs.map((ids) => ({ ids: ids.split(" ").map(Number) }));
  return session.run(tokens, ["last_hidden_state"], ({ values, columns }) => values.slice(-columns));
}

test("a ModernBERT gives the states of transformers, when padded and when longer than its window", async () => {
  for (const [row, state] of (await lastStates("fp32")).entries()) {
    expect([...state]).toEqual([...expected[row]].map((value) => expect.closeTo(value, 4)));
  }
});

test("in int8 it points the same way", async () => {
  for (const [row, state] of (await lastStates("int8")).entries()) {
    expect(dot(normalize(state), normalize(expected[row]))).toBeGreaterThan(0.999);
  }
});

test("the configuration is known in both spellings, and a variant of the network is not taken for it", () => {
  const { rope_parameters, ...rest } = config;
  const older = { ...rest, global_rope_theta: 1000, local_rope_theta: 10 };
  expect(architectureOf(config)).toMatchObject({ kind: "modernbert", reach: 3 });
  expect(architectureOf(older)).toEqual(architectureOf(config));
  const variants = [
    { mlp_bias: true },
    { hidden_activation: "silu" },
    { architectures: ["ModernBertForSequenceClassification"] },
  ];
  for (const variant of variants) expect(architectureOf({ ...config, ...variant })).toBeUndefined();
});
