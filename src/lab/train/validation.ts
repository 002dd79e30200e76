import { groupBy } from "../../base/memo.ts";
import type { Ranker } from "../../models/ranker.ts";
import type { Suspect } from "../../ranker/calibration.ts";
import { type Promoted, promote, suspectAt } from "../../ranker/pointers.ts";
import { scoreShortlist } from "../../ranker/scoring.ts";
import { seeded } from "../dataset/random.ts";
import { type Judgement, judge } from "../evaluate/metrics.ts";
import { type Example, Label } from "./examples.ts";
import { fitLists, type Hyperparameters, type ListModels } from "./fit-lists.ts";

export type Calibrated = keyof Ranker["calibration"];

/** The head of one ranked list, and whether the fix edited each hit. */
export interface TopHits {
  readonly suspects: readonly Suspect[];
  readonly edited: readonly number[];
}

/** An example as ranked by a model that had not seen it. */
export interface HeldOutRanking {
  readonly example: Example;
  readonly judgement: Judgement;
  readonly heads: Partial<Record<Calibrated, TopHits>>;
}

const HEAD = 15;

function rankedRows({ scores }: Promoted): number[] {
  return [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!);
}

function headOf(rows: readonly number[], scored: Promoted, labelOf: (row: number) => number): TopHits | undefined {
  const head = rows.slice(0, HEAD);
  const edited = head.map(labelOf);
  return head.length === 0 || edited.includes(Label.unknown)
    ? undefined
    : { suspects: head.map((row) => suspectAt(scored, row)), edited };
}

export function trialOf(models: ListModels, example: Example): HeldOutRanking {
  const { shortlist, functions, classes, unitLabels, fileLabels, withTests } = example;
  const scored = scoreShortlist(models, shortlist);
  const units = promote(scored.units, shortlist.units.sourceCount, example.pointers.units);
  const files = promote(scored.files, shortlist.files.sourceCount, example.pointers.files);
  const [unitRows, fileRows] = [rankedRows(units), rankedRows(files)];
  const isSourceUnit = (row: number) => row < shortlist.units.sourceCount;
  const isSourceFile = (row: number) => row < shortlist.files.sourceCount;
  const functionRows = unitRows.filter((row) => functions[row]);
  const seen = new Set([-1]);
  const classRows = unitRows.filter((row) => isSourceUnit(row) && !seen.has(classes[row]!) && seen.add(classes[row]!));
  const knowsUnits = unitLabels.includes(Label.kept);

  const prediction = {
    functions: functionRows.map((row) => functions[row]!),
    files: fileRows.filter((row) => withTests || isSourceFile(row)).map((row) => example.paths[row]!),
  };
  return {
    example,
    judgement: judge(prediction, example.gold),
    heads: {
      functions: headOf(functionRows.filter(isSourceUnit), units, (row) => unitLabels[row]!),
      testUnits: headOf(
        functionRows.filter((row) => !isSourceUnit(row)),
        units,
        (row) => unitLabels[row]!,
      ),
      classes: headOf(classRows, units, (row) =>
        knowsUnits ? Number(example.editedClasses.includes(classes[row]!)) : Label.unknown,
      ),
      files: headOf(fileRows.filter(isSourceFile), files, (row) => fileLabels[row]!),
      tests: headOf(
        fileRows.filter((row) => !isSourceFile(row)),
        files,
        (row) => fileLabels[row]!,
      ),
    },
  };
}

/** Deals whole repositories into folds, so that each fold gets its part of each language. */
export function foldsOf(examples: readonly Example[], count: number): Example[][] {
  const byRepo = groupBy(examples, ({ repo }) => repo);
  const folds = Array.from({ length: Math.min(count, byRepo.size) }, (): Example[] => []);
  for (const own of [...byRepo.values()].sort((a, b) => b.length - a.length)) {
    const load = (fold: Example[]) =>
      fold.filter(({ language }) => language === own[0]!.language).length + fold.length / 1e4;
    folds.reduce((a, b) => (load(b) < load(a) ? b : a)).push(...own);
  }
  return folds;
}

/** Ranks one fold with a model fitted to the others. */
export function validateFold(
  folds: readonly Example[][],
  held: number,
  recipe: Hyperparameters,
  seed: number,
): HeldOutRanking[] {
  const models = fitLists(folds.filter((_, fold) => fold !== held).flat(), recipe, seeded(seed));
  return folds[held]!.map((example) => trialOf(models, example));
}
