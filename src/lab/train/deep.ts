import { setImmediate } from "node:timers/promises";
import type { Encoder } from "../../models/encoder/encoder.ts";
import type { Ranker } from "../../models/ranker.ts";
import { MEANING, readBest, withMeaning } from "../../pipelines/deep/meaning.ts";
import { seeded } from "../dataset/random.ts";
import { type Card, gainsOf, summaryOf } from "./card.ts";
import { fitCalibration } from "./fit-calibration.ts";
import { fitLists, HYPERPARAMETERS, type Hyperparameters } from "./fit-lists.ts";
import { gatherExamples, withFunctionLabels } from "./prepare.ts";
import { FOLDS, projectsOf, type TrainRequest } from "./train.ts";
import { foldsOf, type HeldOutRanking, trialOf } from "./validation.ts";

const SCHEDULE = { epochs: 8, batch: 16, rate: 0.004, decay: 0.1 };
const CONTINUATION: Hyperparameters = { ...HYPERPARAMETERS, first: SCHEDULE, second: SCHEDULE };

export interface DeepRequest extends Omit<TrainRequest, "ablations"> {
  /** A ranker for `fast`. */
  readonly start: Ranker;
  /** It must not have been trained on these issues, or the ranker would trust it too much. */
  readonly encoder: Encoder;
}

/**
 * Teaches `start` to weigh an encoder's scores. `start` may have seen the issues, so each fold is validated with a
 * stand-in for it that is fitted to the other folds.
 */
export async function trainDeep({
  instances,
  clones,
  seed,
  start,
  encoder,
  ...control
}: DeepRequest): Promise<{ ranker: Ranker; card: Omit<Card, "data"> }> {
  const projects = withFunctionLabels(await projectsOf(instances, clones, control));
  const reader = { ranker: start, encoder, signal: control.signal };
  const examples = await gatherExamples(projects, start.words, control, {
    id: [encoder.id, start.units],
    extend: async (query, shortlist) => withMeaning(shortlist, await readBest(query, shortlist, reader)),
  });
  const folds = foldsOf(examples, FOLDS);

  const trials: HeldOutRanking[][] = [];
  for (const [done, held] of folds.entries()) {
    control.onProgress?.({ stage: "Fitting", done, total: folds.length });
    await setImmediate();
    control.signal?.throwIfAborted();
    const others = folds.filter((fold) => fold !== held).flat();
    const fast = fitLists(others, { ...HYPERPARAMETERS, without: [MEANING] }, seeded(seed));
    const deep = fitLists(others, CONTINUATION, seeded(seed), fast);
    trials.push(held.map((example) => trialOf(deep, { ...example, baseline: trialOf(fast, example).judgement })));
  }
  const calibration = { ...start.calibration, ...fitCalibration(trials.flat()) };
  return {
    ranker: { ...start, ...fitLists(examples, CONTINUATION, seeded(seed), start), calibration },
    card: {
      pipeline: "deep",
      seed,
      given: instances.length,
      ...summaryOf(trials),
      ablations: [],
      gains: gainsOf(trials.flat()),
    },
  };
}
