import { expect, test } from "vitest";
import { WEAKER } from "../../src/evidence/signal.ts";
import { bestReasons, prosAndCons } from "../../src/format/reasons.ts";
import { placeHit } from "./results.ts";

const found = (signal, weight, { lines = [], spans = [], reason = signal } = {}) => ({
  signal,
  weight,
  reason,
  lines,
  reportSpans: spans.map(([start, end]) => ({ start, end })),
});
const reasonsOf = (...evidence) => bestReasons(placeHit({ evidence }), 9);

test("a plain fact about the place comes first, and facts about other code last", () => {
  expect(
    reasonsOf(found("related", 4), found("frame", 3, { lines: [90] }), found("words", 2), found("message", 1)),
  ).toEqual(["message", "words", "related", "frame"]);
});

test("what holds for any report is no reason", () => {
  expect(reasonsOf(found("size", 3), found("churn", 2), found("other", 1), found("words", -1))).toEqual([]);
});

test("one name of the report gives one reason", () => {
  const name = [10, 20];
  const reasons = reasonsOf(
    found("flag", 3, { spans: [name] }),
    found("words", 2, { spans: [name, [30, 35]] }),
    found("mention", 1, { spans: [name] }),
  );
  expect(reasons).toEqual(["mention", "words"]);
});

test("the pros and cons leave out a slight remainder, and what their headings say", () => {
  const evidence = [
    found("frame", 1),
    found("other", -0.02),
    found("words", -0.3, { reason: `shares "a"${WEAKER}` }),
    found("size", -0.9),
  ];
  expect(prosAndCons({ evidence })).toMatchObject({
    pros: [{ reason: "frame" }],
    cons: [{ reason: "size" }, { reason: 'shares "a"' }],
  });
});
