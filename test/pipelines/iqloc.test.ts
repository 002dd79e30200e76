import { beforeAll, expect, test, vi } from "vitest";
import { open } from "../../src/library.ts";
import { resultSchema } from "../../src/localize/result.ts";
import { Session } from "../../src/models/onnx/session.ts";
import { runCli } from "../support/cli.ts";
import { createRepository, freshCache } from "../support/repositories.ts";

// These tests download the two default models from the hub.
freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");

const repository = createRepository({
  "src/Scale.java": `class Scale {
  /** Rounds the weight of a parcel down to whole kilos for the price. */
  int roundWeight(Parcel parcel) { return truncate(parcel.kilograms); }
  void calibrate() { tare = 0; }
}
`,
  "src/label.py": "def print_label(parcel):\n    return barcode(parcel.address)\n",
  "src/math.go": "package a\n\nfunc Truncate(kilograms float64) int { return int(kilograms) } // parcel\n",
  "src/login.rs": "fn check_password(user: &str) -> bool { true }\n",
  "tests/test_scale.py": "def test_weight():\n    assert weight(parcel) == 3\n",
});
const report = "The weight of a parcel is rounded down to whole kilos\n\nSo the price is too low, says Zacharias.";
const paths = (hits) => hits.map(({ path }) => path);
const signals = (hit) => hit.evidence.map(({ signal }) => signal).sort();

const localizer = await open({ repo: repository.root });
const rank = (options = {}) => localizer.localize({ report, pipeline: "iqloc", ...options });
beforeAll(() => localizer.index({ pipeline: "iqloc" }), 300_000);

test("all four lists are ranked, with reasons that add up", async () => {
  const result = resultSchema.parse(await rank());
  expect(result.functions[0].name).toBe("Scale.roundWeight");
  expect(result.classes[0].name).toBe("Scale");
  expect(paths(result.files).sort()).toEqual(["src/Scale.java", "src/label.py", "src/math.go"]);
  expect(paths(result.tests)).toEqual(["tests/test_scale.py"]);
  expect(signals(result.functions[0])).toEqual(["bm25", "cross-encoder", "keywords"]);
  expect(result.files[0].evidence.at(-1).reason).toMatch(/^the cross-encoder finds Scale\.roundWeight relevant/);
  for (const { score, evidence } of [...result.functions, ...result.classes, ...result.files, ...result.tests]) {
    expect(evidence.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(score, 4);
  }
});

test("the query has the report's words that the code knows, and words of the relevant code", async () => {
  const { query } = await rank();
  expect(query).toEqual(expect.arrayContaining(["weight", "parcel", "roundWeight"]));
  for (const word of ["Zacharias", "The", "barcode"]) expect(query).not.toContain(word);
  expect((await rank({ threshold: 1 })).query.filter((word) => !report.includes(word))).toEqual([]);
  expect((await rank({ threshold: 1, keywords: 2 })).query).toHaveLength(2);
});

test("the code gives the keywords that all relevant functions share, or those most like the report's", async () => {
  const ofCode = async (options) => {
    const all = { keywords: 100, pairText: "full", ...options };
    const { length } = (await rank({ ...all, threshold: 1 })).query;
    return (await rank({ ...all, threshold: 0 })).query.slice(length);
  };
  expect((await ofCode({})).map((word) => word.toLowerCase())).toEqual(["src"]);
  expect(await ofCode({ codeKeywords: "similar" })).toContain("barcode");
  expect(await ofCode({ codeKeywords: "similar", keywords: 2 })).toHaveLength(2);
});

test("without the keywords' share the order is that of bm25, and with all of it only they count", async () => {
  const first = await localizer.localize({ report, pipeline: "bm25" });
  expect(paths((await rank({ keywordShare: 0 })).files)).toEqual(paths(first.files));
  expect(signals((await rank({ keywordShare: 1 })).files[1])).toEqual(["keywords"]);
});

test("the first search and the threshold can each leave files out", async () => {
  expect(paths((await rank({ candidates: 1 })).files)).toEqual(["src/Scale.java"]);
  expect(paths((await rank({ dropIrrelevant: true })).files)).toEqual(["src/Scale.java"]);
  expect((await rank({ dropIrrelevant: true, threshold: 1 })).files).toHaveLength(3);
});

test("the cross-encoder reads no more than its pairs, and no model reads a text twice", async () => {
  const run = vi.spyOn(Session.prototype, "run");
  const ask = () => rank({ report: "A parcel is lighter than its weight", pairs: 2 });
  const first = await ask();
  expect(run.mock.calls.flatMap(([inputs, [output]]) => (output === "logits" ? inputs : []))).toHaveLength(2);
  run.mockClear();
  expect(await ask()).toEqual(first);
  expect(run).not.toHaveBeenCalled();
  run.mockRestore();
});

test("a report that shares no word gives empty lists and a warning", async () => {
  expect(await rank({ report: "Zacharias dislikes Tuesdays" })).toMatchObject({
    files: [],
    query: [],
    warnings: ["The report shares no words with the code."],
  });
});

test.each([
  [{ threshold: 1.5 }, /threshold/],
  [{ keywords: 0 }, /keywords/],
  [{ crossEncoder: "no such folder" }, /no model folder/],
  [{ pipeline: "fast", keywords: 5 }, /--keywords .* --pipeline iqloc/],
])("%j is refused", (options, message) => expect(rank(options)).rejects.toThrow(message));

test.each([
  ["text", /^Query\n +\w+ \w+$/m],
  ["markdown", /^### Query\n\n`\w+ \w+`$/m],
])("the %s format shows the query", async (format, pattern) => {
  const flags = ["--pipeline", "iqloc", "--keywords", "2", "--threshold", "1", "--format", format];
  expect((await runCli([report, "--repo", repository.root, ...flags])).stdout).toMatch(pattern);
});
