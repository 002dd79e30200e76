// What a backtest means for a maintainer: how far to trust wherefix, and from which confidence to let the Action speak.

/** A fix is found when an edited place is among this many first places, which is what the Action lists. */
export const FOUND_WITHIN = 5;
/** A share of fewer fixes says too little. */
export const FEWEST_FIXES = 10;
/** A bot that is wrong more often than once in five is soon switched off. */
const RIGHT_ENOUGH = 0.8;
/** The least share of found fixes for each degree of trust. */
const TRUST = [
  ["good", 0.7],
  ["fair", 0.4],
  ["poor", 0],
] as const;
/** None is lower, since a tracker also holds questions and vague issues, which no backtest has. */
const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
/** The Action's default. Commit messages are too easy to justify less. */
const LEAST_FROM_MESSAGES = 0.5;

export interface Trial {
  /** Of the first edited place. */
  readonly rank: number | null;
  /** What the Action compares with its threshold. */
  readonly confidence: number | null;
}

/** What the Action would have done with a `min-confidence`. */
export interface Threshold {
  readonly minConfidence: number;
  readonly answered: number;
  readonly found: number;
}

export interface Advice {
  readonly trust: (typeof TRUST)[number][0] | "unknown";
  readonly found: number;
  /** Empty unless the ranking is one that the Action can use. */
  readonly thresholds: readonly Threshold[];
  /** The lowest of those that is right often enough, on enough fixes. */
  readonly minConfidence: number | null;
}

export const isFound = (rank: number | null | undefined) => (rank ?? Infinity) <= FOUND_WITHIN;

const foundIn = (trials: readonly Trial[]) => trials.filter(({ rank }) => isFound(rank)).length;

export function adviceFrom(
  trials: readonly Trial[],
  { suitsAction, areIssues }: Record<"suitsAction" | "areIssues", boolean>,
): Advice {
  const found = foundIn(trials);
  const tried = suitsAction ? THRESHOLDS.filter((threshold) => areIssues || threshold >= LEAST_FROM_MESSAGES) : [];
  const thresholds = tried.map((minConfidence): Threshold => {
    const answered = trials.filter(({ confidence }) => (confidence ?? 0) >= minConfidence);
    return { minConfidence, answered: answered.length, found: foundIn(answered) };
  });
  const best = thresholds.find(({ answered, found }) => answered >= FEWEST_FIXES && found / answered >= RIGHT_ENOUGH);
  const trust =
    trials.length < FEWEST_FIXES ? "unknown" : TRUST.find(([, least]) => found / trials.length >= least)![0];
  return { trust, found, thresholds, minConfidence: best?.minConfidence ?? null };
}
