import { expect, test } from "vitest";
import { judge, METRICS, scoresOf } from "../../../src/lab/evaluate/metrics.ts";

function scores(prediction, gold) {
  const judgement = judge({ files: [], functions: [], ...prediction }, { files: [], functions: [], ...gold });
  return Object.fromEntries(
    METRICS.flatMap((metric) => scoresOf(metric, [judgement]).map((score) => [metric.name, score])),
  );
}

const filler = (count, name) => Array.from({ length: count }, (_, index) => name(index));

test("Acc@k asks for as many gold items as fit in k", () => {
  expect(scores({ files: ["a", "x", "y", "b"] }, { files: ["a", "b"] })).toMatchObject({
    "file Acc@1": 1,
    "file Acc@3": 0,
    "file Acc@5": 1,
    "file HIT@1": 1,
  });
});

test("average precision is divided by the gold files, or by the hits", () => {
  const files = ["x", "a", "y", "b", ...filler(15, String), "c"];
  const found = scores({ files }, { files: ["a", "b", "c", "d"] });
  expect(found["file MAP"]).toBeCloseTo((1 / 2 + 2 / 4 + 3 / 20) / 4);
  expect(found).toMatchObject({ "file MAP@10": 0.25, "file MAP@10 over hits": 0.5, "file MRR": 0.5, "file HIT@1": 0 });
  expect(scores({ files }, { files: ["c"] })).toMatchObject({ "file MRR": 0.05, "file MRR@10": 0 });
});

test("overloads take one rank", () => {
  const functions = [...filler(9, () => "A.java:A.f"), "A.java:A.g"];
  expect(scores({ functions }, { functions: ["A.java:A.g"] })).toMatchObject({
    "function Acc@1": 0,
    "function Acc@5": 1,
  });
});

test("modules and derived files come from the first 100 functions", () => {
  const gold = { functions: ["b.py:B.run"] };
  const after = (count) => ({
    functions: [...filler(count, (index) => `a.py:A.f${index}`), "b.py:B.stop", "b.py:B.run"],
  });
  expect(scores(after(99), gold)).toMatchObject({
    "module Acc@5": 1,
    "derived file Acc@3": 1,
    "function Acc@100": 0,
    "function Acc@500": 1,
  });
  expect(scores(after(100), gold)).toMatchObject({ "module Acc@5": 0, "derived file Acc@3": 0 });
});

test("no prediction scores nothing, and a level without labels is left out", () => {
  const found = scores({}, { files: ["a"] });
  expect(new Set(Object.values(found))).toEqual(new Set([0]));
  expect(Object.keys(found).filter((name) => !name.startsWith("file "))).toEqual([]);
});
