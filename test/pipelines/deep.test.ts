import { json } from "node:stream/consumers";
import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { localize } from "../../src/library.ts";
import { matchTokens, tokenVectorsOf } from "../../src/models/encoder/token-match.ts";
import { runCli } from "../support/cli.ts";
import { createRepository, freshCache } from "../support/repositories.ts";
import { serve } from "../support/server.ts";

vi.stubEnv("WHEREFIX_THREADS", "1");

const define = (name, body) => `def ${name}(value):\n    return ${body}\n`;
const { root: repo } = createRepository({
  "app/a.py": define("round_weight", "int(value.kilos)"),
  "app/b.py": define("check_password", "hash(value.secret)"),
  "app/c.py": define("draw_chart", "plot(value.axes)"),
  "app/d.py": define("send_mail", "smtp(value.inbox)"),
  "tests/test_a.py": define("test_round", "None"),
});
const report = "Cannot sign in: my credentials are refused";

beforeAll(() => void freshCache());

test.each([
  [report, "check_password"],
  ["The diagram's legend overlaps the graph", "draw_chart"],
])("finds a function that shares no word with %j, and says why", async (text, name) => {
  const { functions, files, pipeline } = await localize({ report: text, repo, pipeline: "deep" });
  const [first] = functions;
  expect({ pipeline, name: first.name, path: files[0].path }).toEqual({ pipeline: "deep", name, path: first.path });
  expect(first.evidence.find(({ signal }) => signal === "meaning").reason).toContain("number 1 of the 4");
  expect(first.evidence.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(first.score, 2);
  expect(first.confidence).toBeGreaterThan(0);
});

test("a second answer equals the first, whatever was asked between them", async () => {
  const ask = (text) => localize({ report: text, repo, pipeline: "deep" });
  const first = await ask(report);
  await ask("Parcels weigh too little");
  expect(await ask(report)).toEqual(first);
});

test("sends an endpoint only the best few places, and only once", async () => {
  const received = [];
  const encoderUrl = await serve(async (request, response) => {
    const { input } = await json(request);
    received.push(...input);
    response.end(JSON.stringify({ data: input.map((text, index) => ({ index, embedding: [text.length, 40] })) }));
  });
  const names = Array.from(
    { length: 150 },
    (_, i) => `step_${i.toString(5).replace(/\d/g, (digit) => "bcdfg"[digit])}x`,
  );
  const { root } = createRepository({ "steps.py": names.map((name) => define(name, "value")).join("\n") });
  const onProgress = vi.fn();
  const options = { pipeline: "deep", encoderUrl, encoder: "lengths", onProgress };
  const { functions } = await localize({ report, repo: root, ...options });
  expect(onProgress).toHaveBeenLastCalledWith({ stage: "Reading functions", done: 32, total: 32 });
  expect(received).toHaveLength(33);
  const flags = ["--pipeline", "deep", "--encoder-url", encoderUrl, "--encoder", "lengths", "--json"];
  const again = await runCli([report, "--repo", root, ...flags]);
  expect(JSON.parse(again.stdout).functions).toEqual(functions);
  expect(received).toHaveLength(34);
  expect(functions.every(({ score }) => Number.isFinite(score))).toBe(true);
});

test("ranks a repository without functions", async () => {
  const { root } = createRepository({ "login.html": "<p>Sign in with your credentials</p>", "a.py": "x = 1\n" });
  const { functions, files } = await localize({ report, repo: root, pipeline: "deep" });
  expect({ functions, path: files[0].path }).toEqual({ functions: [], path: "login.html" });
});

test("refuses a ranker that would ignore the encoder", async () => {
  const asked = localize({ report, repo, pipeline: "deep", ranker: "models/fast.json" });
  await expect(asked).rejects.toThrow(/trained without an encoder/);
});

test("a token counts by its length, and is matched with its closest", () => {
  const of = (...values) => tokenVectorsOf({ values: Float32Array.from(values), rows: values.length / 2, columns: 2 });
  const [ofFirst, ofSecond] = matchTokens(of(3, 0, 0, 1), of(4, 3));
  expect(ofFirst).toBeCloseTo(0.75 * 0.8 + 0.25 * 0.6);
  expect(ofSecond).toBeCloseTo(0.8);
});

test("the match of tokens is the same from both sides, and the same as one token at a time", () => {
  const token = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 100, maxLength: 100 });
  const text = fc.array(token, { minLength: 1, maxLength: 8 });
  const of = (rows) => tokenVectorsOf({ values: Float32Array.from(rows.flat()), rows: rows.length, columns: 100 });
  const property = fc.property(text, text, (a, b) => {
    const match = matchTokens(of(a), of(b));
    expect(match).toEqual(matchTokens(of(b), of(a)).toReversed());
    const best = a.map((one) => Math.max(...b.map((other) => matchTokens(of([one]), of([other]))[0])));
    expect(match[0]).toBeCloseTo(
      best.reduce((sum, cosine, i) => sum + cosine * of(a).weights[i], 0),
      5,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
