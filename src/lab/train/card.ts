import { groupBy } from "../../base/memo.ts";
import { type Judgement, METRICS, scoresOf } from "../evaluate/metrics.ts";
import { type Difference, mean, pairedDifference } from "../evaluate/statistics.ts";
import { CALIBRATED, calibrationError, claimsOf, fitCalibration, headsOf } from "./fit-calibration.ts";
import type { HeldOutRanking } from "./validation.ts";

const HEADLINES = [
  "function Acc@1",
  "function Acc@10",
  "function Acc@100",
  "function Acc@500",
  "file Acc@1",
  "file Acc@5",
  "file MAP",
];

/** Means by metric; a metric that no issue has labels for is absent. */
export type Figures = Readonly<Record<string, number>>;

export interface GroupFigures {
  readonly group: string;
  readonly issues: number;
  readonly ranker: Figures;
  /** `bm25` for `fast`, and `fast` for `deep`. */
  readonly baseline: Figures;
}

export interface CalibrationFigures {
  readonly list: string;
  readonly issues: number;
  /** Expected calibration error of the first hit, and of the first ten. */
  readonly first: number;
  readonly firstTen: number;
}

/** What a ranker was trained on, and how its recipe did on repositories that it had not seen. */
export interface Card {
  readonly pipeline: "fast" | "deep";
  readonly data: readonly string[];
  readonly seed: number;
  readonly given: number;
  readonly used: number;
  readonly repositories: readonly string[];
  readonly folds: number;
  readonly groups: readonly GroupFigures[];
  readonly calibration: readonly CalibrationFigures[];
  /** The figures over all issues when the ranker is fitted without a group of signals. */
  readonly ablations: readonly { readonly without: string; readonly ranker: Figures }[];
  /** The paired change from the baseline over all issues, by metric. */
  readonly gains?: Readonly<Record<string, Difference>>;
}

export function figuresOf(judgements: readonly Judgement[]): Figures {
  return Object.fromEntries(
    METRICS.filter(({ name }) => HEADLINES.includes(name)).flatMap((metric) => {
      const scores = scoresOf(metric, judgements);
      return scores.length > 0 ? [[metric.name, mean(scores)]] : [];
    }),
  );
}

export function gainsOf(trials: readonly HeldOutRanking[]): Card["gains"] {
  const [after, before] = [trials.map(({ judgement }) => judgement), trials.map(({ example }) => example.baseline)];
  const figures = figuresOf(after);
  return Object.fromEntries(
    METRICS.filter(({ name }) => name in figures).map((metric) => [
      metric.name,
      pairedDifference(scoresOf(metric, after), scoresOf(metric, before)),
    ]),
  );
}

export function summaryOf(folds: readonly HeldOutRanking[][]) {
  const trials = folds.flat();
  return {
    used: trials.length,
    repositories: [...new Set(trials.map(({ example }) => example.repo))].sort(),
    folds: folds.length,
    groups: groupFigures(trials),
    calibration: calibrationFigures(folds),
  };
}

function groupFigures(trials: readonly HeldOutRanking[]): GroupFigures[] {
  const groupOf = ({ example }: HeldOutRanking) => (example.withTests ? "with --tests" : example.language);
  const groups = [...groupBy(trials, groupOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  return [["all", trials] as const, ...groups].map(([group, own]) => ({
    group,
    issues: own.length,
    ranker: figuresOf(own.map(({ judgement }) => judgement)),
    baseline: figuresOf(own.map(({ example }) => example.baseline)),
  }));
}

/** Each fold is judged with a calibration that was fitted to the other folds. */
function calibrationFigures(folds: readonly HeldOutRanking[][]): CalibrationFigures[] {
  const fitted = folds.map((_, held) => fitCalibration(folds.filter((_, fold) => fold !== held).flat()));
  return CALIBRATED.filter((list) => fitted.every((calibration) => calibration[list])).map((list) => {
    const claims = (depth: number) =>
      folds.flatMap((trials, fold) => claimsOf(fitted[fold]![list]!, headsOf(trials, list), depth));
    return {
      list,
      issues: claims(1).length,
      first: calibrationError(claims(1)),
      firstTen: calibrationError(claims(10)),
    };
  });
}
