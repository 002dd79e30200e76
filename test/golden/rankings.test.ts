// Any change to the ranking shows as a diff of rankings.txt, which `npm run golden` rewrites. It holds names and ranks
// but no scores, whose last digits may differ between machines.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import examples from "../../examples/expected.json" with { type: "json" };
import { mean } from "../../src/lab/evaluate/statistics.ts";
import { open } from "../../src/library.ts";
import { copyOf, createRepository, freshCache } from "../support/repositories.ts";
import { CAMERA, CAMERA_COMMITS, COMMANDER, MINISEARCH } from "./reports.ts";

const SHOWN = 3;
/** A place that is listed later counts as missed. */
const DEPTH = 100;

function withHistory(source, commits) {
  const repository = createRepository();
  copyOf(source, repository.root);
  repository.commit("Start");
  for (const [message, ...paths] of commits) {
    for (const path of paths) appendFileSync(join(repository.root, path), "\n");
    repository.commit(message);
  }
  return repository.root;
}

const EXAMPLES = Object.entries(examples).map(([file, { path, name }]) => ({
  title: file,
  report: readFileSync(`examples/reports/${file}`, "utf8"),
  place: `${path}:${name}`,
}));

const PROJECTS = [
  ["commander", copyOf("node_modules/golden-commander"), COMMANDER],
  ["minisearch", copyOf("node_modules/golden-minisearch"), MINISEARCH],
  ["cordova-plugin-camera", withHistory("node_modules/golden-camera", CAMERA_COMMITS), CAMERA],
  ["parcelhub", copyOf("examples/parcelhub"), EXAMPLES],
];

async function outcomesOf(repo, cases) {
  const localizer = await open({ repo });
  const outcomes = [];
  for (const { report, place, title = report.split("\n")[0] } of cases) {
    const result = await localizer.localize({ report, top: DEPTH, reasons: false });
    const places = result.places.map(({ path, name }) => `${path}:${name}`);
    const fileRank = result.files.findIndex(({ path }) => place.startsWith(`${path}:`)) + 1;
    outcomes.push({ title, place, places, rank: places.indexOf(place) + 1 || Infinity, fileRank });
  }
  await localizer.close();
  return outcomes;
}

function metricsOf(outcomes) {
  const count = (holds) => outcomes.filter(holds).length;
  return [
    `${outcomes.length} reports`,
    `place first ${count(({ rank }) => rank === 1)}`,
    `among five ${count(({ rank }) => rank <= 5)}`,
    `MRR ${mean(outcomes.map(({ rank }) => 1 / rank)).toFixed(2)}`,
    `file first ${count(({ fileRank }) => fileRank === 1)}`,
  ].join(", ");
}

/** The first places, and the right one if it comes later. */
function listing({ title, place, places, rank }) {
  const line = (name, at) => `${name === place ? "*" : " "} ${String(at > DEPTH ? "-" : at).padStart(3)}  ${name}`;
  const first = places.slice(0, SHOWN).map((name, i) => line(name, i + 1));
  return [title, ...first, ...(rank > SHOWN ? [line(place, rank)] : [])].join("\n");
}

test("the rankings are those of rankings.txt (npm run golden rewrites it)", { timeout: 300_000 }, async () => {
  freshCache();
  const projects = [];
  for (const [name, repo, cases] of PROJECTS) projects.push({ name, outcomes: await outcomesOf(repo, cases) });
  const paragraphs = [
    `All: ${metricsOf(projects.flatMap(({ outcomes }) => outcomes))}. A star marks the place that must change.`,
    ...projects.flatMap(({ name, outcomes }) => [`# ${name}: ${metricsOf(outcomes)}`, ...outcomes.map(listing)]),
  ];
  await expect(`${paragraphs.join("\n\n")}\n`).toMatchFileSnapshot("rankings.txt");
});
