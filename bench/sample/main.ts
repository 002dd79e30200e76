// Ranks a fixed sample of training issues on real clones, and compares the outcome with figures.json. The ranker has seen
// these issues, so the figures show that the ranking changed, and do not measure its accuracy.
import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { locateClones } from "../../src/lab/dataset/clones.ts";
import { readDataset } from "../../src/lab/dataset/instance.ts";
import type { Found } from "../../src/lab/evaluate/metrics.ts";
import { evaluate } from "../../src/lab/evaluate/run.ts";
import { type Run, summarize } from "../../src/lab/evaluate/summary.ts";
import { readSettings } from "../../src/options/options.ts";
import { markdown, type Row } from "../table.ts";
import committed from "./figures.json" with { type: "json" };

const FILE = "bench/sample/figures.json";
const METRICS = ["place HIT@1", "place HIT@5", "place MRR", "line HIT@5", "function Acc@10", "file Acc@1", "file MAP"];

/** The keys of `ranks` are the sample's instance ids. */
type Figures = Record<"metrics" | "ranks", Record<string, string>>;

const program = new Command("bench:sample")
  .argument("<data...>", "the data sets that hold the sample's issues")
  .option("--repos <dir>", "a folder of clones or a mapping file (default: in the cache)")
  .option("--no-clone", "fail if a repository is not there")
  .option("--update", `rewrite ${FILE}`);

/** Figures on a part of the sample would not be comparable. */
async function runSample(data: readonly string[], flags: { repos?: string; clone: boolean }): Promise<Run> {
  const given = new Map((await Promise.all(data.map(readDataset))).flat().map((row) => [row.instance_id, row]));
  const instances = Object.keys(committed.ranks).map(
    (id) => given.get(id) ?? program.error(`The issue ${id} is in none of these data sets.`),
  );
  const clones = await locateClones(flags.repos, { clone: flags.clone });
  const run = await evaluate({ instances, clones, settings: readSettings({}) });
  for (const { instance_id, reason } of run.skipped) program.error(`${instance_id} was skipped: ${reason}`);
  for (const { instance_id, error } of run.outcomes) if (error) program.error(`${instance_id} failed: ${error}`);
  return run;
}

function figuresOf(run: Run): Figures {
  const { metrics } = summarize(run);
  const rankOf = (found?: Found) => found?.ranks[0] ?? "-";
  const ranks = run.outcomes.map(({ instance_id, judgement: { place, editedFile } }) => [
    instance_id,
    `place ${rankOf(place)}, file ${rankOf(editedFile)}`,
  ]);
  return {
    metrics: Object.fromEntries(METRICS.map((name) => [name, metrics[name]?.system.value.toFixed(3) ?? "-"])),
    ranks: Object.fromEntries(ranks),
  };
}

function differences(before: Figures, after: Figures): Row[] {
  return (["ranks", "metrics"] as const).flatMap((part) =>
    Object.entries(after[part])
      .filter(([name, now]) => now !== before[part][name])
      .map(([name, now]) => ({ table: `Changed ${part}`, cells: { name, committed: before[part][name] ?? "", now } })),
  );
}

program.action(async (data: string[], flags: { repos?: string; clone: boolean; update?: boolean }) => {
  const figures = figuresOf(await runSample(data, flags));
  const rows = differences(committed, figures);
  console.log(markdown(rows) || `The figures are those of ${FILE}.`);
  if (flags.update) writeFileSync(FILE, `${JSON.stringify(figures, null, 2)}\n`);
  else if (rows.length > 0) program.error(`\nThe ranking has changed. If that is meant, add --update.`);
});

await program.parseAsync();
