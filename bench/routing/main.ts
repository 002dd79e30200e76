// Sends repositories to a search server, fits the routing on the issues of some and measures it on those of the others.
import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { locateClones } from "../../src/lab/dataset/clones.ts";
import { readDataset } from "../../src/lab/dataset/instance.ts";
import { readRequest, reportOf } from "../../src/localize/localizer.ts";
import { publishRepository } from "../../src/localize/served/operations.ts";
import { loadRoutingModel } from "../../src/models/routing-model.ts";
import { liveHeads } from "../../src/opensearch/heads.ts";
import { questionOf } from "../../src/opensearch/question.ts";
import { gatherClues } from "../../src/opensearch/routing/clues.ts";
import { routingTable } from "../../src/opensearch/routing/features.ts";
import { SearchServer } from "../../src/opensearch/server.ts";
import { rankerOf } from "../../src/pipelines/pipelines.ts";
import { markdown } from "../table.ts";
import { type Example, fitRouting, rowsOf } from "./model.ts";
import repositories from "./repositories.json" with { type: "json" };
import { sampleOf } from "./sample.ts";

const MODEL = "models/routing.json";

const flags = new Command("npm run bench:routing --")
  .description(
    "Measures how often a report is routed to its repository, among those of bench/routing/repositories.json.",
  )
  .requiredOption("--search-url <url>", "a search server that the repositories may be sent to")
  .requiredOption("--data <file...>", "data sets with their issues")
  .option("--repos <dir>", "a folder of owner+name clones, or a mapping file (default: in the cache)")
  .option("--fit", `also fit ${MODEL} again, and measure that`)
  .parse()
  .opts<{ searchUrl: string; data: string[]; repos?: string; fit?: boolean }>();

const { searchUrl } = flags;
const server = new SearchServer(searchUrl);

/** Returns the reports of each repository. */
async function publishAll(names: readonly string[]): Promise<Map<string, readonly string[]>> {
  const issues = (await Promise.all(flags.data.map(readDataset))).flat();
  const clones = await locateClones(flags.repos);
  const reports = new Map<string, readonly string[]>();
  for (const name of names) {
    const repo = await clones.find(name);
    const own = issues.filter((issue) => issue.repo === name);
    const sample = repo && (await sampleOf(repo, own));
    if (!sample) throw new Error(`${name} has no clone with the base commit of an issue. Check --data and --repos.`);
    const { files } = await publishRepository({ searchUrl, repo, name, rev: sample.commit });
    console.error(`${name} at ${sample.commit.slice(0, 7)}: ${files} files, ${sample.reports.length} issues`);
    reports.set(name, sample.reports);
  }
  return reports;
}

const reports = await publishAll([...repositories.training, ...repositories.heldOut]);
const heads = await liveHeads(server);
const { words } = rankerOf(readRequest({}).settings);

async function examplesOf(names: readonly string[]): Promise<Example[]> {
  const examples: Example[] = [];
  for (const name of names) {
    console.error(`Routing the issues of ${name}`);
    for (const text of reports.get(name)!) {
      const report = await reportOf(text);
      const clues = await gatherClues(server, { report, question: questionOf(report, words), heads });
      examples.push({
        table: routingTable(clues),
        right: clues.candidates.findIndex(({ head }) => head.name === name),
        isNamed: text.toLowerCase().includes(name.split("/").at(-1)!.toLowerCase()),
      });
    }
  }
  return examples;
}

const heldOut = await examplesOf(repositories.heldOut);
const rows = rowsOf(`Held-out issues among ${heads.length} repositories`, heldOut, loadRoutingModel());
if (flags.fit) {
  const model = fitRouting(await examplesOf(repositories.training));
  writeFileSync(MODEL, `${JSON.stringify(model)}\n`);
  rows.push(...rowsOf("The same with the new weights", heldOut, model));
}
console.log(markdown(rows));
