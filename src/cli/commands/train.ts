import { basename } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { SIGNAL_GROUPS } from "../../evidence/all-signals.ts";
import { locateClones } from "../../lab/dataset/clones.ts";
import { readDataset } from "../../lab/dataset/instance.ts";
import { formatCard, formatTuning } from "../../lab/output/training.ts";
import { trainDeep } from "../../lab/train/deep.ts";
import { train } from "../../lab/train/train.ts";
import { tune } from "../../lab/train/tune.ts";
import { loadEncoder } from "../../models/encoder/encoder.ts";
import { loadRanker, saveRanker } from "../../models/ranker.ts";
import { note, print } from "../output.ts";
import { requireOwnOutput } from "../own-output.ts";
import { withProgress } from "../progress.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";

interface Flags {
  readonly out: string;
  readonly seed: number;
}

export async function runTrain(
  data: string[],
  flags: Flags & QueryFlags & { repos?: string; clone: boolean; ablate?: boolean },
): Promise<void> {
  requireOwnOutput(data, flags.out);
  const settings = querySettings(flags);
  const isDeep = settings.pipeline === "deep";
  if (isDeep ? flags.ablate : flags.ranker) {
    throw new WherefixError(
      "invalid-option",
      `${isDeep ? "--ablate is only for fast" : "--ranker is only for deep"}. Leave it out, or change --pipeline.`,
    );
  }
  const { ranker, card } = await withProgress(async (control) => {
    const instances = (await Promise.all(data.map(readDataset))).flat();
    const clones = await locateClones(flags.repos, { ...control, clone: flags.clone });
    const request = { ...control, instances, clones, seed: flags.seed };
    return isDeep
      ? trainDeep({ ...request, start: loadRanker(settings.ranker), encoder: await loadEncoder(settings, control) })
      : train({ ...request, ablations: flags.ablate ? SIGNAL_GROUPS : [] });
  });
  const text = formatCard({ ...card, data: data.map((file) => basename(file)) });
  const cardFile = `${flags.out.replace(/\.json$/, "")}.md`;
  await saveRanker(flags.out, ranker);
  await writeAtomically(cardFile, `${text}\n`);
  print(text);
  note(`Wrote ${flags.out} and ${cardFile}.`);
}

export async function runTune(data: string, flags: Flags & { repo?: string; ranker?: string }): Promise<void> {
  requireOwnOutput([data], flags.out);
  const start = loadRanker(flags.ranker);
  const tuning = await withProgress(async (control) =>
    tune({ ...control, instances: await readDataset(data), repo: flags.repo, start, seed: flags.seed }),
  );
  print(formatTuning(tuning));
  if (!tuning.ranker) return print("Tuning gained nothing, so no file was written.");
  await saveRanker(flags.out, tuning.ranker);
  print(`Wrote ${flags.out}, fitted to all the issues. Use it with --ranker.`);
}
