import { round } from "../hits.ts";
import type { FileHit } from "../result.ts";

/** One repository's list, with the chance that the report belongs to that repository. */
export interface RepositoryList<Hit> {
  readonly repo: string;
  readonly chance: number;
  readonly hits: readonly Hit[];
}

/** Keeps the logarithm of a chance that was rounded to 0 finite. */
const LEAST_CHANCE = 1e-6;

/** How far a list's scores must move for its first to be the logarithm of that hit's chance among all repositories. */
function offsetOf({ chance, hits: [first] }: RepositoryList<FileHit>): number {
  return Math.log(chance * Math.max(LEAST_CHANCE, first!.confidence ?? 1)) - first!.score;
}

/**
 * One list of several, given likeliest first. The first keeps its scores; the others' move by one further piece of
 * evidence, so that the weights still add up. Nothing depends on the lists' length, so `top` only cuts.
 */
export function mergeLists<Hit extends FileHit>(
  parts: readonly RepositoryList<Hit>[],
  top: number,
  reasons: boolean,
): Hit[] {
  const filled = parts.filter(({ hits }) => hits.length > 0);
  const queues = filled.map((part) => {
    const weight = round(offsetOf(part) - offsetOf(filled[0]!));
    const reason = `the report belongs to ${part.repo} with a chance of ${Math.min(99, Math.round(100 * part.chance))}%`;
    const own = { signal: "repository", weight, reason, reportSpans: [], lines: [] };
    return part.hits.map((hit) => ({
      repo: part.repo,
      ...hit,
      score: round(hit.score + weight),
      confidence: hit.confidence === null ? null : round(hit.confidence * part.chance),
      evidence: reasons ? [...hit.evidence, own].sort((a, b) => b.weight - a.weight) : [],
    }));
  });

  const merged: Hit[] = [];
  let ceiling = 1;
  while (merged.length < top && queues.some((queue) => queue.length > 0)) {
    const next = queues
      .filter((queue) => queue.length > 0)
      .reduce((best, queue) => (queue[0]!.score > best[0]!.score ? queue : best))
      .shift()!;
    // A confidence never contradicts the order.
    if (next.confidence !== null) ceiling = next.confidence = Math.min(ceiling, next.confidence);
    merged.push(next);
  }
  return merged;
}
