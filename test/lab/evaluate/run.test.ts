import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { locateClones } from "../../../src/lab/dataset/clones.ts";
import { jsonLines } from "../../../src/lab/dataset/json-lines.ts";
import { compareRuns } from "../../../src/lab/evaluate/compare.ts";
import { evaluate } from "../../../src/lab/evaluate/run.ts";
import { summarize } from "../../../src/lab/evaluate/summary.ts";
import { writeTrec } from "../../../src/lab/evaluate/trec.ts";
import { formatComparison, formatSummary } from "../../../src/lab/output/evaluation.ts";
import { queryOptions } from "../../../src/options/options.ts";
import { createRepository, freshCache, temporaryFolder } from "../../support/repositories.ts";

freshCache();
const origin = createRepository();
const older = origin.commit("Start", {
  "rates.py": "def round_weight(kilos):\n    return int(kilos)\n",
  "my label.py": "def print_barcode(label):\n    return label.barcode\n",
});
const newer = origin.commit("Move on", {
  "rates.py": null,
  "depot.py": "def drain_queue(depot):\n    depot.clear()\n",
});
const clones = await locateClones(temporaryFolder({ "repos.json": JSON.stringify({ "o/n": origin.root }) }), {
  clone: false,
});

const issue = (instance_id, base_commit, problem_statement, label, fields = {}) => ({
  instance_id,
  repo: "o/n",
  base_commit,
  problem_statement,
  language: "python",
  edit_functions: [label],
  ...fields,
});
const instances = [
  issue("queue", newer, "The depot's queue does not drain", "depot.py:drain_queue", { published_ap: { Other: 0.25 } }),
  issue("weight", older, "`round_weight` loses half kilos", "rates.py:round_weight"),
  issue("barcode", older, "The barcode does not print", "my label.py:Barcode"),
];

const run = (changes = {}) => evaluate({ instances, clones, settings: queryOptions.parse({}), ...changes });
const savedIds = (out) =>
  readFileSync(join(out, "predictions.jsonl"), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).instance_id);

function predictionsFile(rows) {
  return join(temporaryFolder({ "other.jsonl": jsonLines(rows) }), "other.jsonl");
}

test("scores each issue at its own commit, counts failures as misses and skipped issues by reason", async () => {
  const more = [
    issue("empty", older, "", "rates.py:round_weight"),
    issue("lost", "1".repeat(40), "Text", "a.py:f"),
    issue("elsewhere", older, "Text", "a.py:f", { repo: "o/other" }),
  ];
  const summary = summarize(await run({ instances: [...instances, ...more] }), { seen: ["O/N"], byRepository: true });
  expect(summary).toMatchObject({
    system: "fast",
    issues: 4,
    metrics: {
      "function Acc@1": { system: { value: 0.5 }, bm25: { value: 0.5 } },
      "file Acc@1": { system: { value: 0.75 } },
    },
    groups: { language: { python: { issues: 4 } }, training: { seen: { issues: 4 } }, repository: { "o/n": {} } },
    skipped: { "the base commit is not in the clone": ["lost"], "the repository has no clone": ["elsewhere"] },
    failures: [
      { instance_id: "empty", system: "fast" },
      { instance_id: "empty", system: "bm25" },
    ],
    unresolved: [{ instance_id: "barcode", label: "my label.py:Barcode" }],
    published: [{ tool: "Other", issues: 1, map: 0.25, systemMap: 1 }],
  });
  const text = formatSummary(summary);
  expect(text).toMatch(/^function Acc@1 +4 +50\.0 \[15\.0, 85\.0\] +50\.0 /m);
  expect(text).toContain("Skipped 1: the repository has no clone");
});

test("measures places, lines and confidence by the patch, and the published metrics by their labels", async () => {
  const steps = Array.from({ length: 70 }, (_, at) => (at === 40 ? "    sort_by_postcode(route)" : `    step(${at})`));
  const commit = origin.commit("Add more", {
    "route.py": `def plan_route(route):\n${steps.join("\n")}\n`,
    "theme.css": ".tooltip {\n  color: black;\n}\n",
  });
  const patch = (path, line) =>
    `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-${line}\n+${line.replace(/\w+/, "other")}\n`;
  const trace = 'Traceback (most recent call last):\n  File "route.py", line 42, in plan_route\n';
  const both = [
    issue("route", commit, `${trace}${steps[40]}\nKeyError: postcode`, "route.py:plan_route", {
      patch: patch("route.py", steps[40]),
    }),
    issue("tooltip", commit, "The tooltip's color in theme.css is wrong", "depot.py:drain_queue", {
      patch: patch("theme.css", "  color: black;"),
    }),
  ];
  const result = await run({ instances: both });
  const summary = summarize(result);
  expect(summary).toMatchObject({
    metrics: {
      "place HIT@1": { issues: 2, system: { value: 1 }, bm25: { value: 1 } },
      "line HIT@5": { issues: 1, system: { value: 1 }, bm25: undefined },
      "edited file HIT@1": { system: { value: 1 } },
      "file HIT@1": { system: { value: 0.5 } },
    },
    groups: {
      "place kind": { function: { issues: 1 }, rule: { issues: 1 } },
      "the fix edits": { "no function": { calibration: { place: { right: 1 } } } },
    },
  });
  const stated = (result.outcomes[0].fileConfidence + result.outcomes[1].fileConfidence) / 2;
  expect(summary.calibration.file).toEqual({ issues: 2, right: 1, stated, error: expect.closeTo(1 - stated) });
  expect(formatSummary(summary)).toMatch(/^file +2 +100\.0 +[\d.]+ +0\.\d+$.*^rule +1 +100\.0 /ms);
});

test("compares with a run that was saved before there were places", async () => {
  const [now, before] = [temporaryFolder(), temporaryFolder()];
  const { outcomes } = await run({ out: now });
  const rows = outcomes.map(({ edited, places, fileConfidence, judgement, ...rest }) => {
    const { place, line, editedFile, ...published } = judgement;
    return { ...rest, judgement: published };
  });
  writeFileSync(join(before, "predictions.jsonl"), jsonLines(rows));
  const { metrics } = await compareRuns(now, before);
  expect(metrics["function Acc@1"]).toMatchObject({ issues: 3, difference: { value: 0 } });
  expect(metrics).not.toHaveProperty("place HIT@1");
  expect((await compareRuns(now, now)).metrics["place HIT@1"]).toMatchObject({ issues: 3 });
});

test("resumes after a torn line, in order of commit time, and runs an edited row again", async () => {
  const out = temporaryFolder();
  const whole = await run({ out });
  const file = join(out, "predictions.jsonl");
  expect(savedIds(out)).toEqual(["weight", "barcode", "queue"]);

  truncateSync(file, readFileSync(file).length - 20);
  expect(summarize(await run({ out })).metrics).toEqual(summarize(whole).metrics);
  expect(savedIds(out)).toEqual(["weight", "barcode", "queue"]);

  await run({ out, instances: instances.with(1, { ...instances[1], problem_statement: "Kilos are wrong" }) });
  expect(savedIds(out)).toEqual(["weight", "barcode", "queue", "weight"]);
});

test("never mixes runs that were set up differently", async () => {
  const out = temporaryFolder();
  const predictions = predictionsFile([{ instance_id: "queue", files: ["depot.py"] }]);
  await run({ out, predictions });
  await expect(run({ out, predictions, settings: queryOptions.parse({ tests: true }) })).rejects.toThrow(/in tests\./);
  writeFileSync(predictions, jsonLines([{ instance_id: "queue", files: [] }]));
  await expect(run({ out, predictions })).rejects.toThrow(/differs in predictions\./);
  await expect(run({ out: temporaryFolder({ "predictions.jsonl": "mine" }) })).rejects.toThrow(/differs in version/);
});

test("scores another tool, and compares it on paired issues", async () => {
  const [ours, theirs] = [temporaryFolder(), temporaryFolder()];
  const predictions = predictionsFile([{ instance_id: "queue", functions: ["depot.py:drain_queue"] }]);
  await run({ out: ours });
  expect(summarize(await run({ out: theirs, predictions, instances: instances.slice(0, 2) }))).toMatchObject({
    metrics: { "file Acc@1": { system: { value: 0.5 }, bm25: { value: 1 } } },
    failures: [{ instance_id: "weight", error: "no prediction" }],
  });
  const comparison = await compareRuns(ours, theirs);
  expect(comparison).toMatchObject({ issues: 2, unpaired: 1 });
  expect(formatComparison(comparison)).toMatch(/^file Acc@1 +2 +100\.0 +50\.0 +\+50\.0 \[0\.0, 100\.0\] +1\.000$/m);
});

test("writes TREC runs and judgements", async () => {
  const file = join(temporaryFolder(), "run");
  const predictions = predictionsFile([{ instance_id: "barcode", files: ["rates.py", "my label.py"] }]);
  await writeTrec(file, await run({ predictions, instances: instances.slice(2) }));
  expect(readFileSync(file, "utf8")).toBe(
    "barcode Q0 rates.py 1 2 predictions\nbarcode Q0 my%20label.py 2 1 predictions\n",
  );
  expect(readFileSync(`${file}.qrels`, "utf8")).toBe("barcode 0 my%20label.py 1\n");
  expect(readFileSync(`${file}.functions.qrels`, "utf8")).toBe("barcode 0 my%20label.py:Barcode 1\n");
});

test("says why when nothing can be run", async () => {
  await expect(run({ instances: [{ ...instances[0], repo: "o/other" }] })).rejects.toThrow(/queue: .* has no clone/);
});
