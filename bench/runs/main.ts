// Builds real test runs, fits the run model on some projects and measures it on the others. See bench/README.md.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { jsonLines } from "../../src/lab/dataset/json-lines.ts";
import { loadRunModel } from "../../src/models/run-model.ts";
import { markdown } from "../table.ts";
import { build } from "./build.ts";
import { exampleOf } from "./examples.ts";
import { fitRunModel } from "./fit.ts";
import { isMeasured, outcomeOf, rowsOf } from "./measure.ts";
import { readSettings, type Split } from "./projects.ts";
import { type Trial, trialsOf } from "./trials.ts";

const MODEL = "models/runs.json";

async function forTrials<T>(
  data: string,
  split: Split,
  handle: (trial: Trial) => Promise<T | undefined>,
): Promise<T[]> {
  const results: T[] = [];
  let project: string | undefined;
  for await (const trial of trialsOf(data, await readSettings(data), split)) {
    if (trial.project !== project) console.error(`Asking about ${trial.project}`);
    project = trial.project;
    const result = await handle(trial);
    if (result) results.push(result);
  }
  return results;
}

const program = new Command("bench:runs");
program
  .command("build <folder> [projects...]")
  .description("break the projects of the folder's projects.json, run their tests, and store the runs there")
  .action(async (data: string, names: string[]) => {
    const settings = await readSettings(data);
    await build(
      data,
      settings,
      settings.projects.filter(({ name }) => names.length === 0 || names.includes(name)),
    );
  });
program
  .command("fit <folder>")
  .description(`fit ${MODEL} on the training projects' runs`)
  .action(async (data: string) => {
    const model = fitRunModel(await forTrials(data, "training", exampleOf));
    writeFileSync(MODEL, `${JSON.stringify(model)}\n`);
  });
program
  .command("measure <folder>")
  .description(`measure ${MODEL} on the held-out projects' runs`)
  .action(async (data: string) => {
    const model = loadRunModel();
    const outcomes = await forTrials(data, "held-out", async (trial) =>
      isMeasured(trial) ? outcomeOf(trial, model) : undefined,
    );
    writeFileSync(join(data, "outcomes.jsonl"), jsonLines(outcomes));
    console.log(markdown(rowsOf(outcomes)));
  });
await program.parseAsync();
