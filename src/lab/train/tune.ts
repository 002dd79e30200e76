import type { RunControl } from "../../base/progress.ts";
import type { Ranker } from "../../models/ranker.ts";
import { openRepository } from "../../repository/open.ts";
import type { Instance } from "../dataset/instance.ts";
import { seeded } from "../dataset/random.ts";
import type { Found, Judgement } from "../evaluate/metrics.ts";
import { MEAN_AVERAGE_PRECISION } from "../evaluate/metrics.ts";
import { type Difference, mean, pairedDifference } from "../evaluate/statistics.ts";
import { type Figures, figuresOf } from "./card.ts";
import type { Example } from "./examples.ts";
import { fitCalibration } from "./fit-calibration.ts";
import { fitLists, HYPERPARAMETERS, type Hyperparameters } from "./fit-lists.ts";
import { gatherExamples, labelProjects } from "./prepare.ts";
import { trialOf } from "./validation.ts";

const HELD_OUT = 0.3;
/** Small steps, and no decay: a few hundred issues should bend the ranker, not replace it. */
const SCHEDULE = { epochs: 8, batch: 4, rate: 0.002, decay: 0 };
const TUNING: Hyperparameters = { ...HYPERPARAMETERS, first: SCHEDULE, second: SCHEDULE };

export interface TuneRequest extends RunControl {
  readonly instances: readonly Instance[];
  /** The one repository that all the issues are about; by default, the one around this folder. */
  readonly repo?: string;
  readonly start: Ranker;
  readonly seed: number;
}

export interface Tuning {
  readonly trainedOn: number;
  readonly validatedOn: number;
  readonly before: Figures;
  readonly after: Figures;
  /** In average precision over functions and files, on the newest issues. */
  readonly gain: Difference;
  /** Fitted to all the issues; absent unless tuning gained. */
  readonly ranker?: Ranker;
}

function precision({ function: functions, file }: Judgement): number {
  return mean([functions, file].filter(({ gold }: Found) => gold > 0).map(MEAN_AVERAGE_PRECISION.score));
}

/** Fits `start` to a team's older issues, and judges the result on its newest. */
export async function tune({ instances, repo, start, seed, ...control }: TuneRequest): Promise<Tuning> {
  const { root } = await openRepository(repo ?? ".", control);
  const issues = instances.map((instance) => ({ ...instance, repo: root }));
  const projects = await labelProjects([{ folder: root, issues }], control);
  const examples = await gatherExamples(projects, start.words, control);
  const older = examples.slice(0, Math.floor(examples.length * (1 - HELD_OUT)));
  const newest = examples.slice(older.length);
  const fit = (own: readonly Example[]) => fitLists(own, TUNING, seeded(seed), start);

  const tuned = fit(older);
  const trials = newest.map((example) => trialOf(tuned, example));
  const after = trials.map(({ judgement }) => judgement);
  const before = newest.map((example) => trialOf(start, example).judgement);
  const gain = pairedDifference(after.map(precision), before.map(precision));
  const tuning = {
    trainedOn: older.length,
    validatedOn: newest.length,
    before: figuresOf(before),
    after: figuresOf(after),
    gain,
  };
  if (gain.value <= 0) return tuning;
  return {
    ...tuning,
    ranker: { ...start, ...fit(examples), calibration: { ...start.calibration, ...fitCalibration(trials) } },
  };
}
