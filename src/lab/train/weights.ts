import { groupBy } from "../../base/memo.ts";
import type { Example } from "./examples.ts";

/** A commit's message names the code more often than an issue does, so it teaches less about issues. */
const MINED = 0.4;
/** A repository with more than this many times the average count has its issues weighted down. */
const LARGE = 1.5;

/** How much each example counts. No repository's habits should outweigh the others'. */
export function weigher(examples: readonly Example[]): (example: Example) => number {
  const byRepo = groupBy(examples, ({ repo }) => repo);
  const large = (LARGE * examples.length) / byRepo.size;
  const mined = examples.every(({ isMined }) => isMined) ? 1 : MINED;
  return ({ repo, isMined }) => Math.min(1, Math.sqrt(large / byRepo.get(repo)!.length)) * (isMined ? mined : 1);
}
