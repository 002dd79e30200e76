import { groupBy } from "../../base/memo.ts";
import { isCallable } from "../../code/outline.ts";
import type { Instance } from "../dataset/instance.ts";
import { type Found, hitAt, MEAN_AVERAGE_PRECISION, METRICS, scoresOf } from "./metrics.ts";
import type { Outcome } from "./outcome.ts";
import { bootstrap, type Claim, calibrationError, type Estimate, mean, quantile, wilson } from "./statistics.ts";

/** What became of a data set's issues. */
export interface Run {
  /** The pipeline's name, with `+llm` if it was reranked, or `predictions`. */
  readonly system: string;
  readonly instances: readonly Instance[];
  /** In the order of `instances`. */
  readonly outcomes: readonly Outcome[];
  readonly skipped: readonly { instance_id: string; reason: string }[];
}

export interface Figure {
  /** How many issues have labels at this metric's level. */
  readonly issues: number;
  readonly binary: boolean;
  readonly system: Estimate;
  readonly bm25?: Estimate;
}

/** How true the confidence of a list's first hit is. */
export interface Calibration {
  readonly issues: number;
  /** The mean confidence, and the share of those hits that the fix edits. */
  readonly stated: number;
  readonly right: number;
  readonly error: number;
}

/** The grouping by whether a fix edits a function. */
export const EDITS = { grouping: "the fix edits", function: "a function", otherCode: "no function" } as const;

export interface MetricScores {
  readonly issues: number;
  readonly metrics: Readonly<Record<string, Figure>>;
  /** Absent where the pipeline states no confidence. */
  readonly calibration: Readonly<Partial<Record<"place" | "file", Calibration>>>;
}

export interface Summary extends MetricScores {
  readonly system: string;
  /** Instance ids by reason. They are in no figure. */
  readonly skipped: Readonly<Record<string, string[]>>;
  /** They count as misses. */
  readonly failures: readonly { instance_id: string; system: string; error: string }[];
  /** Published labels that name nothing in the code. They count as misses. */
  readonly unresolved: readonly { instance_id: string; label: string }[];
  /** Scores by grouping, such as `language`, and then by group. */
  readonly groups: Readonly<Record<string, Readonly<Record<string, MetricScores>>>>;
  /** Other tools' published MAP, and ours on the same issues. */
  readonly published: readonly { tool: string; issues: number; map: number; systemMap: number }[];
  /** Wall time per issue, of the steps that ran. */
  readonly seconds: Readonly<Record<string, { mean: number; median: number; p95: number }>>;
  /** Means per issue of what a language model was asked, cached replies included. */
  readonly llm?: { calls: number; inputTokens: number; outputTokens: number; cost?: number };
}

export interface SummaryOptions {
  readonly byRepository?: boolean;
  /** The repositories that the system was trained on. */
  readonly seen?: readonly string[];
  /** Of a million input tokens and of a million output tokens. */
  readonly prices?: readonly [number, number];
}

export function summarize(run: Run, { byRepository, seen, prices }: SummaryOptions = {}): Summary {
  const { system, outcomes } = run;
  const trainedOn = new Set(seen?.map((repo) => repo.toLowerCase()));
  const grouped = (keyOf: (outcome: Outcome) => string) => mapGroups(outcomes, keyOf, score);
  return {
    system,
    ...score(outcomes),
    groups: {
      language: grouped(({ language }) => language),
      "place kind": grouped(({ edited }) => edited[0]?.kind ?? "unknown"),
      [EDITS.grouping]: grouped(editsOf),
      "report kind": grouped(({ kind }) => kind),
      ...(seen && { training: grouped(({ repo }) => (trainedOn.has(repo.toLowerCase()) ? "seen" : "unseen")) }),
      ...(byRepository && { repository: grouped(({ repo }) => repo) }),
    },
    published: publishedMeans(run),
    seconds: timings({
      index: outcomes.map(({ indexSeconds }) => indexSeconds),
      bm25: outcomes.map(({ baseline }) => baseline?.seconds),
      [system]: outcomes.map(({ seconds }) => seconds),
    }),
    llm: meanUsage(outcomes, prices),
    skipped: mapGroups(
      run.skipped,
      ({ reason }) => reason,
      (group) => group.map(({ instance_id }) => instance_id),
    ),
    failures: outcomes.flatMap(({ instance_id, error, baseline }) => [
      ...(error ? [{ instance_id, system, error }] : []),
      ...(baseline?.error ? [{ instance_id, system: "bm25", error: baseline.error }] : []),
    ]),
    unresolved: outcomes.flatMap(({ instance_id, gold }) => gold.unresolved.map((label) => ({ instance_id, label }))),
  };
}

function editsOf({ edited }: Outcome): string {
  if (edited.length === 0) return "unknown";
  return edited.some(isCallable) ? EDITS.function : EDITS.otherCode;
}

function score(outcomes: readonly Outcome[]): MetricScores {
  const judgements = outcomes.map(({ judgement }) => judgement);
  const baselines = outcomes.flatMap(({ baseline }) => baseline?.judgement ?? []);
  const metrics: Record<string, Figure> = {};
  for (const metric of METRICS) {
    const scores = scoresOf(metric, judgements);
    if (scores.length === 0) continue;
    const estimate = metric.binary ? wilson : bootstrap;
    // Each system's lines are those of the places that it found, so that the two are no pair.
    const bm25 = baselines.length > 0 && metric.level !== "line" ? estimate(scoresOf(metric, baselines)) : undefined;
    metrics[metric.name] = { issues: scores.length, binary: metric.binary, system: estimate(scores), bm25 };
  }
  const calibration = {
    place: calibrationOf(outcomes.flatMap(({ places, judgement }) => claimOf(places[0]?.confidence, judgement.place))),
    file: calibrationOf(
      outcomes.flatMap(({ fileConfidence, judgement }) => claimOf(fileConfidence, judgement.editedFile)),
    ),
  };
  return { issues: outcomes.length, metrics, calibration };
}

function claimOf(confidence: number | null | undefined, found: Found | undefined): Claim[] {
  return typeof confidence === "number" && found?.gold ? [[confidence, hitAt(1)(found)]] : [];
}

function calibrationOf(claims: readonly Claim[]): Calibration | undefined {
  if (claims.length === 0) return undefined;
  return {
    issues: claims.length,
    stated: mean(claims.map(([chance]) => chance)),
    right: mean(claims.map(([, edited]) => edited)),
    error: calibrationError(claims),
  };
}

function publishedMeans({ instances, outcomes }: Run): Summary["published"] {
  const published = new Map(instances.map((instance) => [instance.instance_id, instance.published_ap]));
  const rows = outcomes.flatMap(({ instance_id, judgement }) =>
    Object.entries(published.get(instance_id) ?? {}).flatMap(([tool, theirs]) =>
      theirs === null ? [] : [{ tool, theirs, ours: MEAN_AVERAGE_PRECISION.score(judgement.file) }],
    ),
  );
  const means = mapGroups(
    rows,
    ({ tool }) => tool,
    (group) => ({
      issues: group.length,
      map: mean(group.map(({ theirs }) => theirs)),
      systemMap: mean(group.map(({ ours }) => ours)),
    }),
  );
  return Object.entries(means).map(([tool, figures]) => ({ tool, ...figures }));
}

function meanUsage(outcomes: readonly Outcome[], prices: SummaryOptions["prices"]): Summary["llm"] {
  const usages = outcomes.flatMap(({ usage }) => usage ?? []);
  if (usages.length === 0) return undefined;
  const meanOf = (field: keyof (typeof usages)[number]) => mean(usages.map((usage) => usage[field]));
  const [inputTokens, outputTokens] = [meanOf("inputTokens"), meanOf("outputTokens")];
  const cost = prices && (inputTokens * prices[0] + outputTokens * prices[1]) / 1e6;
  return { calls: meanOf("calls"), inputTokens, outputTokens, cost };
}

function timings(steps: Record<string, (number | undefined)[]>): Summary["seconds"] {
  return Object.fromEntries(
    Object.entries(steps).flatMap(([step, times]) => {
      const known = times.filter((time) => time !== undefined);
      if (known.length === 0) return [];
      return [[step, { mean: mean(known), median: quantile(known, 0.5), p95: quantile(known, 0.95) }]];
    }),
  );
}

/** Largest group first. */
function mapGroups<T, R>(items: readonly T[], keyOf: (item: T) => string, map: (group: T[]) => R): Record<string, R> {
  const groups = [...groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
  return Object.fromEntries(groups.map(([key, group]) => [key, map(group)]));
}
