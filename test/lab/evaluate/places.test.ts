import { expect, test } from "vitest";
import { editedPlacesOf } from "../../../src/lab/dataset/marks.ts";
import { adviceFrom } from "../../../src/lab/evaluate/advice.ts";
import { judgeEdits } from "../../../src/lab/evaluate/places.ts";
import { calibrationError } from "../../../src/lab/evaluate/statistics.ts";

const place = (name, startLine, fields = {}) => ({
  path: "a.py",
  name,
  kind: "function",
  startLine,
  endLine: startLine + 9,
  ...fields,
});
const judged = (hits, places) => judgeEdits({ files: ["b.py", "a.py"], places: hits }, { files: ["a.py"], places });

test("an addition counts only where no existing code changes, and imports and comments never do", () => {
  const changed = (...changes) =>
    editedPlacesOf({ places: changes.map((change) => ({ change, lines: [1] })) }).map(({ change }) => change);
  expect(changed("import", "addition", "code", "comment")).toEqual(["code"]);
  expect(changed("import", "addition")).toEqual(["addition"]);
  expect(changed("import", "comment")).toEqual([]);
});

test("a patch tells overloads apart, and a label by name takes them all with their closures", () => {
  const hits = [
    place("run", 1, { kind: "key" }),
    place("runner.step", 20, { kind: "closure" }),
    place("run", 40),
    place("run.step", 62, { kind: "closure" }),
    place("run", 60),
  ];
  expect(judged(hits, [place("run", 60, { lines: [61] })])).toMatchObject({
    place: { ranks: [5] },
    editedFile: { gold: 1, ranks: [2] },
  });
  expect(judged(hits, [{ path: "a.py", name: "run", kind: "function" }]).place.ranks).toEqual([3, 4, 5]);
});

test("lines are judged in the first right place of over 60 lines", () => {
  const [short, long] = [place("short", 1, { endLine: 60, focus: [5] }), place("long", 100, { endLine: 160 })];
  const edited = [short, long].map((one) => ({ ...one, lines: [one.startLine + 4] }));
  expect(judged([short], edited).line).toBeUndefined();
  expect(judged([short, { ...long, focus: [130, 104] }], edited).line).toEqual({ gold: 1, ranks: [2] });
  expect(judged([short, { ...long, focus: [105] }], edited).line).toEqual({ gold: 1, ranks: [] });
});

test("errors of calibration in different bins do not cancel", () => {
  expect(
    calibrationError([
      [0.9, 0],
      [0.1, 1],
    ]),
  ).toBeCloseTo(0.9);
});

const trials = (amount, rank, confidence) => new Array(amount).fill({ rank, confidence });

test.each([
  ["too few", trials(9, 1, 0.9), "unknown", null],
  ["all found", trials(10, 5, 0.9), "good", 0.3],
  ["misses that were unsure", [...trials(10, 1, 0.65), ...trials(10, 6, 0.55)], "fair", 0.6],
  ["few that were sure", [...trials(9, 1, 0.9), ...trials(20, null, 0.8)], "poor", null],
])("the advice for %s", (_, given, trust, minConfidence) => {
  expect(adviceFrom(given, { suitsAction: true, areIssues: true })).toMatchObject({ trust, minConfidence });
  expect(adviceFrom(given, { suitsAction: false, areIssues: true })).toMatchObject({
    trust,
    minConfidence: null,
    thresholds: [],
  });
});

test("commit messages never lower the Action's default", () => {
  expect(adviceFrom(trials(50, 1, 0.9), { suitsAction: true, areIssues: false }).minConfidence).toBe(0.5);
});
