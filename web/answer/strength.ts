import type { Hit } from "../../src/format/hit.ts";
import { percent } from "../../src/text/percent.ts";

/** From 0 to 1: a hit's confidence or, where there is none, its score as a share of the best in its list. */
export function strength(hit: Hit, list: readonly Hit[]): number {
  if (hit.confidence !== null) return hit.confidence;
  const floor = Math.min(0, list.at(-1)!.score);
  return (hit.score - floor) / (list[0]!.score - floor || 1);
}

export function figure({ confidence, score }: Hit): string {
  return confidence === null ? score.toFixed(1) : percent(confidence);
}
