// A network finds its inputs by name. So a feature that it never saw weighs nothing, and a weight whose feature is gone
// is never used, both silently. These tests watch which columns each shipped network is given by real queries.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { localize } from "../../src/library.ts";
import { Network } from "../../src/models/network.ts";
import { loadShippedRanker } from "../../src/models/ranker.ts";
import { loadRunModel } from "../../src/models/run-model.ts";
import { createProject, REPORT } from "../cli/project.ts";
import { queryOf } from "../support/queries.ts";
import { freshCache, temporaryFolder } from "../support/repositories.ts";

freshCache();
vi.stubEnv("WHEREFIX_THREADS", "1");
const layOut = vi.spyOn(Network, "from");

const project = createProject();
project.commit("Print the weight first", { "src/labels.py": "def print_label(parcel):\n    return parcel.weight\n" });
const repo = project.root;

/** Its words decide, where `REPORT` has a trace. */
const PROSE = "The label of a heavy parcel shows the wrong price";

const FAILED_TEST = `=================================== FAILURES ===================================
__________________________________ test_band ___________________________________

    def test_band():
>       assert RateTable().band(2) == 0
E       assert 1 == 0

tests/test_rates.py:2: AssertionError
=========================== short test summary info ============================
FAILED tests/test_rates.py::test_band - assert 1 == 0
`;

function networksIn(model, path = []) {
  if ("inputs" in model) return [[path.join("."), model]];
  return Object.entries(model).flatMap(([key, part]) =>
    typeof part === "object" ? networksIn(part, [...path, key]) : [],
  );
}

function disagreements(part, weights, features) {
  return [
    ...features.filter((name) => !Object.hasOwn(weights, name)).map((name) => `${part} has no weight for ${name}`),
    ...Object.keys(weights).flatMap((name) => (features.includes(name) ? [] : `${part} is never given ${name}`)),
  ];
}

function disagreementsIn(model) {
  const networks = networksIn(model);
  expect(networks.length).toBeGreaterThan(0);
  return networks.flatMap(([part, network]) => {
    const columns = layOut.mock.calls.flatMap(([data, names]) => (data === network ? names : []));
    return disagreements(part, network.inputs, [...new Set(columns)]);
  });
}

test.each(["fast", "deep"])("models/%s.json was trained on today's features", async (pipeline) => {
  for (const report of [REPORT, PROSE]) await localize({ report, repo, pipeline, tests: true });
  const ranker = loadShippedRanker(pipeline);
  const { retrievalInputs } = await import("../../src/ranker/retrieval.ts");
  const retrieved = retrievalInputs(await queryOf(repo, REPORT)).map(({ name }) => name);
  expect([...disagreementsIn(ranker), ...disagreements("retrieval", ranker.retrieval, retrieved)]).toEqual([]);
});

test("models/runs.json was fitted on today's features", async () => {
  const lcov = (line) => `SF:src/rates.py\nDA:${line},1\nend_of_record\n`;
  const folder = temporaryFolder({ failing: lcov(7), passing: lcov(5) });
  const run = { since: "HEAD~1", coverage: join(folder, "failing"), coveragePassing: [join(folder, "passing")] };
  for (const report of [FAILED_TEST, PROSE]) await localize({ report, repo, ...run });
  expect(disagreementsIn(loadRunModel())).toEqual([]);
});
