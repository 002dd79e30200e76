import type { RunControl } from "../../base/progress.ts";
import type { Ranker } from "../../models/ranker.ts";
import { openRepository } from "../../repository/open.ts";
import type { Instance } from "../dataset/instance.ts";
import { seeded } from "../dataset/random.ts";
import { averagePrecision } from "../evaluate/metrics.ts";
import { type Difference, mean, pairedDifference } from "../evaluate/statistics.ts";
import type { Example } from "./examples.ts";
import { type Figures, figuresOf, type Ranks } from "./figures.ts";
import { fitCalibration } from "./fit-calibration.ts";
import { fitLists, HYPERPARAMETERS, type Hyperparameters } from "./fit-lists.ts";
import { gatherExamples, withCommits } from "./prepare.ts";
import { rankHeldOut } from "./validation.ts";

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
  /** In average precision over places and files, on the newest issues. */
  readonly gain: Difference;
  /** Fitted to all the issues; absent unless tuning gained. */
  readonly ranker?: Ranker;
}

function precision({ places, files }: Ranks): number {
  return mean([places, files].filter(({ gold }) => gold > 0).map(averagePrecision));
}

/** Fits `start` to a team's older issues, and judges the result on its newest. */
export async function tune({ instances, repo, start, seed, ...control }: TuneRequest): Promise<Tuning> {
  const { root } = await openRepository(repo ?? ".", control);
  const issues = instances.map((instance) => ({ ...instance, repo: root }));
  const projects = await withCommits([{ folder: root, issues }], control);
  const examples = await gatherExamples(projects, start, control);
  const older = examples.slice(0, Math.floor(examples.length * (1 - HELD_OUT)));
  const newest = examples.slice(older.length);
  const fit = (own: readonly Example[]) => fitLists(own, TUNING, seeded(seed), start);

  const tuned = fit(older);
  const heldOut = newest.map((example) => rankHeldOut(tuned, example));
  const after = heldOut.map(({ ranks }) => ranks);
  const before = newest.map((example) => rankHeldOut(start, example).ranks);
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
    ranker: { ...start, ...fit(examples), calibration: { ...start.calibration, ...fitCalibration(heldOut) } },
  };
}
