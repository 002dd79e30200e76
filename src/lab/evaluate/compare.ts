import { isDeepStrictEqual } from "node:util";
import { WherefixError } from "../../base/errors.ts";
import { METRICS, scoresOf } from "./metrics.ts";
import { readRun } from "./run-folder.ts";
import { type Difference, mean, pairedDifference } from "./statistics.ts";

interface PairedFigure {
  readonly issues: number;
  readonly binary: boolean;
  readonly a: number;
  readonly b: number;
  /** `a - b` */
  readonly difference: Difference;
}

export interface Comparison {
  readonly a: string;
  readonly b: string;
  readonly issues: number;
  /** Issues that only one run has, or that the two label differently. They are in no figure. */
  readonly unpaired: number;
  readonly metrics: Readonly<Record<string, PairedFigure>>;
}

/** Compares the runs saved in two folders on the issues that they share. */
export async function compareRuns(a: string, b: string): Promise<Comparison> {
  const runA = await readRun(a);
  const runB = await readRun(b);
  const paired = [...runA.keys()].filter((id) => isDeepStrictEqual(runA.get(id)!.gold, runB.get(id)?.gold));
  if (paired.length === 0) {
    const message = `${a} and ${b} share no issue with the same labels. Run both on one data set, with the same --labels.`;
    throw new WherefixError("invalid-data", message);
  }
  const pairs = paired.map((id) => ({ first: runA.get(id)!.judgement, second: runB.get(id)!.judgement }));
  const metrics: Record<string, PairedFigure> = {};
  for (const metric of METRICS) {
    const scored = pairs.filter(({ first, second }) => first[metric.level]?.gold && second[metric.level]?.gold);
    const scoresA = scoresOf(
      metric,
      scored.map(({ first }) => first),
    );
    const scoresB = scoresOf(
      metric,
      scored.map(({ second }) => second),
    );
    if (scoresA.length === 0) continue;
    metrics[metric.name] = {
      issues: scoresA.length,
      binary: metric.binary,
      a: mean(scoresA),
      b: mean(scoresB),
      difference: pairedDifference(scoresA, scoresB),
    };
  }
  const unpaired = new Set([...runA.keys(), ...runB.keys()]).size - paired.length;
  return { a, b, issues: paired.length, unpaired, metrics };
}
