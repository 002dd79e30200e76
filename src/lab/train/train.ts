// Learning: from issues with their fixes to every fitted number of a ranker, and to the card that validates it.
import { setImmediate } from "node:timers/promises";
import type { RunControl } from "../../base/progress.ts";
import { loadShippedRanker, type Ranker } from "../../models/ranker.ts";
import { seeded } from "../dataset/random.ts";
import { mean } from "../evaluate/statistics.ts";
import { type Card, summaryOf } from "./card.ts";
import type { Example } from "./examples.ts";
import { figuresOf } from "./figures.ts";
import { fitCalibration } from "./fit-calibration.ts";
import { fitLines, marksAnEdit } from "./fit-lines.ts";
import { fitLists, HYPERPARAMETERS } from "./fit-lists.ts";
import type { Project } from "./issues.ts";
import { type Data, gatherExamples, learnFromSamples, learnWords, limitedTo, projectsOf } from "./prepare.ts";
import { foldsOf, type HeldOutRanking, outside, rankHeldOut } from "./validation.ts";

export const FOLDS = 3;
/** The card says how well lines are marked in places of more than this many. */
const LONG_PLACE = 60;

export interface TrainRequest extends Data, RunControl {
  readonly seed: number;
  /** A ranker whose weights of words, candidates and trust are kept, which saves two passes over the repositories. */
  readonly start?: Ranker;
  /** Groups of signals to measure the worth of, each a list of signal names. */
  readonly ablations?: readonly (readonly string[])[];
}

export interface Trained {
  readonly ranker: Ranker;
  readonly card: Omit<Card, "data">;
  readonly projects: readonly Project[];
  readonly heldOut: readonly HeldOutRanking[];
}

/** Fitting does not yield, so progress and signals get their turn in a pause before each of `total` fits. */
export function pausesBetweenFits(total: number, { onProgress, signal }: RunControl): () => Promise<void> {
  let done = 0;
  return async () => {
    onProgress?.({ stage: "Fitting", done: done++, total });
    await setImmediate();
    signal?.throwIfAborted();
  };
}

function validateLines(folds: readonly Example[][], seed: number): Card["lines"] {
  const linesIn = (examples: readonly Example[]) => examples.flatMap(({ lines }) => lines);
  const marked = folds.flatMap((examples, held) => {
    const model = fitLines(linesIn(outside(folds, held)), seeded(seed));
    const long = linesIn(examples).filter(({ table }) => table.rows > LONG_PLACE);
    return model ? long.map((place) => Number(marksAnEdit(model, place))) : [];
  });
  return marked.length > 0 ? { places: marked.length, marked: mean(marked) } : undefined;
}

/** Fits a ranker, with its confidence calibrated on rankings of repositories that each fold's ranker had not seen. */
export async function train(request: TrainRequest): Promise<Trained> {
  const { instances, clones, seed, limit, start, ablations = [], ...control } = request;
  const projects = await projectsOf({ instances, clones, limit }, control);
  const words = start?.words ?? (await learnWords(projects, seed, control));
  const { retrieval, trust } = start ?? (await learnFromSamples(projects, words, seed, control));
  const examples = await gatherExamples(limitedTo(limit, projects), { words, retrieval }, control);
  const folds = foldsOf(examples, FOLDS);

  const pause = pausesBetweenFits(folds.length * (1 + ablations.length) + 1, control);
  const validate = async (without: readonly string[]) => {
    const rankings: HeldOutRanking[][] = [];
    for (const [held, own] of folds.entries()) {
      await pause();
      const models = fitLists(outside(folds, held), { ...HYPERPARAMETERS, without }, seeded(seed));
      rankings.push(own.map((example) => rankHeldOut(models, example)));
    }
    return rankings;
  };
  const heldOut = await validate([]);
  const ablated = [];
  for (const without of ablations) {
    const ranks = (await validate(without)).flat().map((ranking) => ranking.ranks);
    ablated.push({ without: without.join(", "), ranker: figuresOf(ranks) });
  }
  await pause();
  const lines = fitLines(
    examples.flatMap((example) => example.lines),
    seeded(seed),
  );
  return {
    ranker: {
      formatVersion: 1,
      words,
      retrieval,
      trust,
      ...fitLists(examples, HYPERPARAMETERS, seeded(seed)),
      lines: lines ?? loadShippedRanker("fast").lines,
      calibration: fitCalibration(heldOut.flat()),
    },
    card: {
      pipeline: "fast",
      seed,
      given: instances.length,
      ...summaryOf(heldOut),
      lines: validateLines(folds, seed),
      ablations: ablated,
    },
    projects,
    heldOut: heldOut.flat(),
  };
}
