import { rmSync } from "node:fs";
import { jsonLines } from "../../src/lab/dataset/json-lines.ts";
import { PIPELINES } from "../../src/options/options.ts";
import { command, saved } from "../contenders.ts";
import { cloneOf, inputOf, instancesOf } from "../inputs.ts";
import { flags, inWork, rounds } from "../settings.ts";
import { duration, megabytes, type Row, type Step } from "../table.ts";
import { costOf, inTurns, runOnline } from "../timing.ts";

const CACHE = inWork("state/commands");

/** Downloaded models stay. */
function forgetWork(): void {
  for (const name of ["repositories", "vectors", "training"])
    rmSync(`${CACHE}/${name}`, { recursive: true, force: true });
}

/** One pipeline on pytest: its first answer, and those to further reports. */
async function pipeline(name: string): Promise<Row[]> {
  const { checkout, issues } = await inputOf("pytest");
  const query = (round: number, ...scope: string[]) =>
    command(CACHE, saved("report.txt", issues[round]!.report), "--repo", checkout, "--pipeline", name, ...scope);
  const oneFile = ["--include", "setup.py", "--include", "nose.py"];
  const scope = flags.quick ? oneFile : [];
  runOnline(query(0, ...oneFile));
  forgetWork();
  const first = costOf(query(0, ...scope));
  const [warm] = inTurns([name], rounds(3), (_, round) => costOf(query(round + 1, ...scope)));
  const cells = {
    Pipeline: `\`${name}\``,
    Cold: duration(first.seconds),
    Warm: duration(warm!.seconds),
    "Memory, cold; warm": `${megabytes(first.peakBytes)}; ${megabytes(warm!.peakBytes)}`,
  };
  return [{ table: "Each pipeline, on pytest", cells }];
}

function batch(name: string, input: string, ...words: string[]): Row[] {
  forgetWork();
  const { seconds, peakBytes } = costOf(command(CACHE, name, ...words));
  const cells = { Command: `\`${name}\``, Input: input, Time: duration(seconds), Memory: megabytes(peakBytes) };
  return [{ table: "Batch commands, from an empty cache", cells }];
}

/** The flags of a data set with the issues of some inputs, each at its own commit. */
async function dataOf(...names: Parameters<typeof instancesOf>[0][]): Promise<{ size: number; words: string[] }> {
  const rows = (await Promise.all(names.map(instancesOf))).flat();
  const clones: Record<string, string> = {};
  for (const { repo } of rows) clones[repo] ??= await cloneOf(repo);
  const words = [saved("issues.jsonl", jsonLines(rows)), "--repos", saved("clones.json", JSON.stringify(clones))];
  return { size: rows.length, words };
}

const BATCHES: Record<string, () => Promise<Row[]>> = {
  async eval() {
    const { size, words } = await dataOf("pytest");
    return batch("eval", `${size} issues of pytest`, ...words);
  },
  async backtest() {
    const [{ checkout }, fixes] = [await inputOf("tokio"), flags.quick ? 3 : 50];
    return batch("backtest", `${fixes} fixes of tokio`, "--repo", checkout, "--last", `${fixes}`);
  },
  async mine() {
    const [{ checkout }, fixes] = [await inputOf("tokio"), flags.quick ? 3 : 100];
    rmSync(inWork("mined"), { recursive: true, force: true });
    return batch(
      "mine",
      `${fixes} fixes of tokio`,
      "--repo",
      checkout,
      "--limit",
      `${fixes}`,
      "--out",
      inWork("mined/rows.jsonl"),
    );
  },
  async train() {
    const { size, words } = await dataOf("tokio", "zstd");
    return batch("train", `${size} issues of tokio and zstd`, ...words, "--out", inWork("scratch/ranker.json"));
  },
};

export const COMMAND_STEPS: readonly Step[] = [
  ...PIPELINES.map((name) => ({ name: `pipeline-${name}`, run: () => pipeline(name) })),
  ...Object.entries(BATCHES).map(([name, run]) => ({ name: `command-${name}`, run })),
];
