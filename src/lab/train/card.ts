import { groupBy } from "../../base/memo.ts";
import { CALIBRATED_LISTS, type CalibratedList, type Ranker } from "../../models/ranker.ts";
import { type Claim, calibrationError, type Difference, mean } from "../evaluate/statistics.ts";
import type { Example } from "./examples.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { claimsOf, fitCalibration } from "./fit-calibration.ts";
import { type HeldOutRanking, outside } from "./validation.ts";

/** The figures of fewer issues say little, so the card leaves out their group. */
const SMALLEST_GROUP = 20;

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
  /** The first hit's mean confidence, and how often it was right. */
  readonly stated: number;
  readonly right: number;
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
  readonly groups: Readonly<Record<"source" | "language" | "kind", readonly GroupFigures[]>>;
  readonly calibration: readonly CalibrationFigures[];
  /** Of the issues with an edited place, the share with all their edited functions among the candidates. */
  readonly recall?: number;
  /** Of the long edited places, how many there are and the share with an edited line among the marked ones. */
  readonly lines?: { readonly places: number; readonly marked: number };
  /** The figures over all issues when the ranker is fitted without a group of signals. */
  readonly ablations: readonly { readonly without: string; readonly ranker: Figures }[];
  /** The paired change from the baseline over all issues, by figure. */
  readonly gains?: Readonly<Record<string, Difference>>;
}

/** Without a `calibration`, each fold is judged with one that was fitted to the other folds. */
export function summaryOf(folds: readonly HeldOutRanking[][], calibration?: Ranker["calibration"]) {
  const rankings = folds.flat();
  const ofFunctions = rankings.map(({ ranks }) => ranks.functions).filter(({ gold }) => gold > 0);
  const withoutFunctions = rankings.filter(({ example, ranks }) => example.isFromPatch && ranks.functions.gold === 0);
  const sourceOf = ({ withTests, isMined }: Example) =>
    withTests ? "with --tests" : isMined ? "commit messages" : "issues";
  return {
    used: rankings.length,
    repositories: [...new Set(rankings.map(({ example }) => example.repo))].sort(),
    folds: folds.length,
    groups: {
      source: [
        figuresOfGroup("all", rankings),
        ...groupFigures(rankings, sourceOf),
        ...groupFigures(withoutFunctions, () => "fixes of no function"),
      ],
      language: groupFigures(rankings, ({ language }) => language),
      kind: groupFigures(rankings, ({ kind }) => kind ?? "a whole file"),
    },
    calibration: calibrationFigures(
      folds,
      folds.map((_, held) => calibration ?? fitCalibration(outside(folds, held))),
    ),
    ...(ofFunctions.length > 0 && {
      recall: mean(ofFunctions.map(({ gold, ranks }) => Number(ranks.length === gold))),
    }),
  };
}

function figuresOfGroup(group: string, rankings: readonly HeldOutRanking[]): GroupFigures {
  return {
    group,
    issues: rankings.length,
    ranker: figuresOf(rankings.map(({ ranks }) => ranks)),
    baseline: figuresOf(rankings.map(({ example }) => example.baseline)),
  };
}

function largeGroups<T>(items: readonly T[], groupOf: (item: T) => string): [string, T[]][] {
  const groups = [...groupBy(items, groupOf)].filter(([, own]) => own.length >= SMALLEST_GROUP);
  return groups.sort(([a], [b]) => (a < b ? -1 : 1));
}

function groupFigures(rankings: readonly HeldOutRanking[], groupOf: (example: Example) => string): GroupFigures[] {
  return largeGroups(rankings, ({ example }) => groupOf(example)).map(([group, own]) => figuresOfGroup(group, own));
}

function claimFigures(list: string, issues: readonly { readonly claims: readonly Claim[] }[]): CalibrationFigures {
  const firsts = issues.map(({ claims }) => claims[0]!);
  return {
    list,
    issues: issues.length,
    stated: mean(firsts.map(([chance]) => chance)),
    right: mean(firsts.map(([, edited]) => edited)),
    first: calibrationError(firsts),
    firstTen: calibrationError(issues.flatMap(({ claims }) => claims)),
  };
}

function calibrationFigures(
  folds: readonly HeldOutRanking[][],
  fitted: readonly Ranker["calibration"][],
): CalibrationFigures[] {
  const claimed = (list: CalibratedList) => {
    const claimedIn = ({ tops, leadingKind }: HeldOutRanking, { [list]: model }: Ranker["calibration"]) => {
      const top = tops.find((one) => one.list === list);
      return top && model && claimsOf(model, top, 1).length > 0
        ? { claims: claimsOf(model, top, 10), leadingKind }
        : [];
    };
    return folds.flatMap((rankings, fold) => rankings.flatMap((ranking) => claimedIn(ranking, fitted[fold]!)));
  };
  const ofLists = CALIBRATED_LISTS.map((list) => [list, claimed(list)] as const).filter(([, own]) => own.length > 0);
  const ofKinds = largeGroups(claimed("places"), ({ leadingKind }) => `places led by kind ${leadingKind}`);
  return [...ofLists, ...ofKinds].map(([name, own]) => claimFigures(name, own));
}
