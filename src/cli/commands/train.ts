import { basename } from "node:path";
import { type Command, Option } from "commander";
import { WherefixError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { SIGNAL_GROUPS } from "../../evidence/all-signals.ts";
import { locateClones } from "../../lab/dataset/clones.ts";
import { readDataset } from "../../lab/dataset/instance.ts";
import { formatCard } from "../../lab/output/training.ts";
import { trainDeep } from "../../lab/train/deep.ts";
import { shortlistLines } from "../../lab/train/shortlists.ts";
import { train } from "../../lab/train/train.ts";
import { loadEncoder } from "../../models/encoder/load.ts";
import { loadRanker, saveRanker } from "../../models/ranker.ts";
import { ENCODER_OPTIONS } from "../../options/options.ts";
import { examples } from "../help.ts";
import { note, print } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";

interface Flags extends QueryFlags {
  readonly out: string;
  readonly seed: number;
  readonly limit?: number;
  readonly repos?: string;
  readonly clone: boolean;
  readonly ablate?: boolean;
  readonly shortlists?: string;
}

export function declare(command: Command): void {
  command
    .argument("<data...>", "JSON Lines data sets")
    .requiredOption("--out <file>", "the ranker to write; its model card goes beside it, as .md")
    .option("--repos <dir>", "a clone, a folder of clones, or a mapping file (default: in the cache)")
    .option("--no-clone", "skip the issues of a repository that is not there")
    .option("--seed <n>", "the same seed and data give the same ranker", positiveInteger, 1)
    .option("--limit <n>", "issues of a repository (default: 150), or a third as many commits", positiveInteger)
    .option("--ablate", "also measure what each group of signals is worth")
    .option("--shortlists <file>", "also write each issue's best candidates and their scores, to tune an encoder on")
    .addOption(
      new Option("--pipeline <name>", "the one that will use the ranker").choices(["fast", "deep"]).default("fast"),
    )
    .option("--ranker <file>", "the ranker to go on from (default for deep: the bundled one of fast)")
    .addHelpText("after", examples("wherefix train python.jsonl rust.jsonl --repos clones --out ranker.json"));
  addQueryFlags(command, { only: ENCODER_OPTIONS }).action(runTrain);
}

async function runTrain(data: string[], flags: Flags): Promise<void> {
  requireOwnOutput(data, flags.out);
  if (flags.shortlists) requireOwnOutput(data, flags.shortlists);
  const settings = querySettings(flags);
  const isDeep = settings.pipeline === "deep";
  if (isDeep && flags.ablate) {
    throw new WherefixError("invalid-option", "--ablate is only for fast. Leave it out, or change --pipeline.");
  }
  const start = flags.ranker ? loadRanker(flags.ranker) : undefined;
  const trained = await withProgress(async (control) => {
    const instances = (await Promise.all(data.map(readDataset))).flat();
    const clones = await locateClones(flags.repos, { ...control, clone: flags.clone });
    const request = { ...control, instances, clones, seed: flags.seed, limit: flags.limit };
    return isDeep
      ? trainDeep({ ...request, start: start ?? loadRanker(), encoder: await loadEncoder(settings, control) })
      : train({ ...request, start, ablations: flags.ablate ? SIGNAL_GROUPS : [] });
  });
  const { ranker, card } = trained;
  const text = formatCard({ ...card, data: data.map((file) => basename(file)) });
  const cardFile = `${flags.out.replace(/\.json$/, "")}.md`;
  await saveRanker(flags.out, ranker);
  await writeAtomically(cardFile, `${text}\n`);
  print(text);
  note(`Wrote ${flags.out} and ${cardFile}.`);
  const { shortlists } = flags;
  if (shortlists) await withProgress((control) => writeAtomically(shortlists, shortlistLines(trained, control)));
}
