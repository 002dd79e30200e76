// Training: fitting the ranker to data sets, and tuning it to one repository.
import { setImmediate } from "node:timers/promises";
import { WherefixError } from "../../base/errors.ts";
import { groupBy } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import { spread } from "../../base/spread.ts";
import { loadShippedRanker, type Ranker } from "../../models/ranker.ts";
import type { Clones } from "../dataset/clones.ts";
import type { Instance } from "../dataset/instance.ts";
import { seeded } from "../dataset/random.ts";
import { type Card, figuresOf, summaryOf } from "./card.ts";
import { fitCalibration } from "./fit-calibration.ts";
import { fitLists, HYPERPARAMETERS } from "./fit-lists.ts";
import type { Project } from "./issues.ts";
import { gatherExamples, labelProjects, learnWords } from "./prepare.ts";
import { foldsOf, type HeldOutRanking, validateFold } from "./validation.ts";

export const FOLDS = 3;
/** More issues of one repository cost time and teach its habits. */
const ISSUES_PER_REPOSITORY = 200;

export interface TrainRequest extends RunControl {
  readonly instances: readonly Instance[];
  readonly clones: Clones;
  readonly seed: number;
  /** Groups of signals to measure the worth of, each a list of signal names. */
  readonly ablations?: readonly (readonly string[])[];
}

export async function projectsOf(
  instances: readonly Instance[],
  clones: Clones,
  control: RunControl,
): Promise<Project[]> {
  const cloned: Project<Instance>[] = [];
  for (const [repo, own] of groupBy(instances, ({ repo }) => repo)) {
    const folder = await clones.find(repo);
    if (folder) cloned.push({ folder, issues: spread(own, ISSUES_PER_REPOSITORY) });
  }
  const projects = await labelProjects(cloned, control);
  if (projects.length < 2) {
    const message = `Training validates by repository and needs two, but ${projects.length} can be used. Check --repos; for one repository, use "wherefix tune".`;
    throw new WherefixError("invalid-data", message);
  }
  return projects;
}

/** Fits a ranker, with its confidence calibrated on rankings of repositories that each fold's ranker had not seen. */
export async function train({
  instances,
  clones,
  seed,
  ablations = [],
  ...control
}: TrainRequest): Promise<{ ranker: Ranker; card: Omit<Card, "data"> }> {
  const projects = await projectsOf(instances, clones, control);
  const words = await learnWords(projects, seed, control);
  const examples = await gatherExamples(projects, words, control);
  const folds = foldsOf(examples, FOLDS);

  let done = 0;
  /** Fitting does not yield, so progress and signals get their turn between fits. */
  const breathe = async () => {
    control.onProgress?.({ stage: "Fitting", done: done++, total: folds.length * (1 + ablations.length) + 1 });
    await setImmediate();
    control.signal?.throwIfAborted();
  };
  const validate = async (without: readonly string[]) => {
    const trials: HeldOutRanking[][] = [];
    for (const held of folds.keys()) {
      await breathe();
      trials.push(validateFold(folds, held, { ...HYPERPARAMETERS, without }, seed));
    }
    return trials;
  };

  const trials = await validate([]);
  const ablated = [];
  for (const without of ablations) {
    const judgements = (await validate(without)).flat().map(({ judgement }) => judgement);
    ablated.push({ without: without.join(", "), ranker: figuresOf(judgements) });
  }
  await breathe();
  return {
    ranker: {
      formatVersion: 1,
      words,
      lines: loadShippedRanker("fast").lines,
      ...fitLists(examples, HYPERPARAMETERS, seeded(seed)),
      calibration: fitCalibration(trials.flat()),
    },
    card: { pipeline: "fast", seed, given: instances.length, ...summaryOf(trials), ablations: ablated },
  };
}
