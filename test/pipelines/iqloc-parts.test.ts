import fc from "fast-check";
import { expect, test } from "vitest";
import { open } from "../../src/library.ts";
import { normalize } from "../../src/models/encoder/pooling.ts";
import { candidatesOf, diverse } from "../../src/pipelines/iqloc/keywords.ts";
import { standardTokens } from "../../src/pipelines/iqloc/standard-tokens.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

freshCache();

test("maximal marginal relevance takes the nearest, and then passes over its twin", () => {
  const vector = (...values) => normalize(Float32Array.from(values));
  const vectors = [vector(1, 0.2, 0), vector(0, 1, 0), vector(1, 0.3, 0), vector(-1, -1, 0)];
  expect(diverse(vector(1, 0.8, 0), vectors, 2)).toEqual([2, 1]);
  expect(diverse(vector(1, 0.8, 0), vectors, 9).sort()).toEqual([0, 1, 2, 3]);
});

test("a candidate is the first form of a known word that is no stop word", () => {
  const text = "The RateTable rounds, and rate_table rounded a typo";
  expect(candidatesOf(text, (term) => term !== "typo")).toEqual(["RateTable", "rounds"]);
});

test.each([
  [
    "The 2 QUICK Brown-Foxes jumped over the lazy dog's bone.",
    "the 2 quick brown foxes jumped over the lazy dog's bone",
  ],
  ["cache.getMax(max_age, 1.5); v2.x _ 重量", "cache.getmax max_age 1.5 v2 x 重 量"],
])("the standard analyser reads %s", (text, tokens) => expect(standardTokens(text).join(" ")).toBe(tokens));

test("its word breaks are those of Unicode", () => {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."abé12_.,;' -(\n"), maxLength: 30 }), (text) => {
      const words = Array.from(segmenter.segment(text), ({ segment }) => segment);
      expect(standardTokens(text)).toEqual(words.filter((word) => /[abé12]/.test(word)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("bm25-plain scores whole words of raw files as Lucene does, and notices an edit", async () => {
  const repository = createRepository({
    "a.py": "weight = weight + parcel\n",
    "b.py": "parcel = 1\n",
    "weight.py": "roundWeight = weights\n",
  });
  const localizer = await open({ repo: repository.root });
  const rank = async () => (await localizer.localize({ report: "the weight", pipeline: "bm25-plain" })).files;
  const score = (Math.log(1 + 2.5 / 1.5) * 2) / (2 + 1.2 * (0.25 + (0.75 * 3) / (7 / 3)));
  expect(await rank()).toMatchObject([
    { path: "a.py", score: expect.closeTo(score, 5), evidence: [{ reason: 'shares "weight" with the report' }] },
  ]);
  repository.write({ "b.py": "weight = weight\n" });
  expect((await rank()).map(({ path }) => path)).toEqual(["b.py", "a.py"]);
});
