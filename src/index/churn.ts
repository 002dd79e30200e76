import { oncePer } from "../base/memo.ts";
import type { Recent } from "../cache/recent.ts";
import type { Corpus } from "./corpus.ts";
import type { History } from "./history.ts";

/** In commits, not days, so that it suits busy and quiet projects alike. */
const HALF_LIFE = 400;
/** Fixes are fewer than changes, so they are remembered for longer. */
const FIX_HALF_LIFE = 5 * HALF_LIFE;

/** Per listed file, the logs of its commits: of all, of the fixes and of the recent ones. A wide commit counts less. */
export type Churn = Readonly<Record<"changes" | "fixes" | "recent", Float32Array>>;

const known = oncePer((_: History) => new WeakMap<Corpus, Churn>());

function measureChurn(corpus: Corpus, history: History): Churn {
  const blank = () => new Float32Array(corpus.files.length);
  const [changes, fixes, recent] = [blank(), blank(), blank()];
  for (let file = 0; file < corpus.files.length; file++) {
    const commits = corpus.listOf(file) ? history.changesOf(corpus.files[file]!.path) : [];
    for (let i = 0; i < commits.length; i++) {
      const commit = commits[i]!;
      const share = 1 / Math.sqrt(history.pathCounts[commit]!);
      changes[file]! += share;
      recent[file]! += share * 0.5 ** (commit / HALF_LIFE);
      if (history.fixes[commit]) fixes[file]! += share * 0.5 ** (commit / FIX_HALF_LIFE);
    }
  }
  return { changes: changes.map(Math.log1p), fixes: fixes.map(Math.log1p), recent: recent.map(Math.log1p) };
}

export function churnOf(corpus: Corpus, history: History): Churn {
  const churn = known(history).get(corpus) ?? measureChurn(corpus, history);
  known(history).set(corpus, churn);
  return churn;
}

/** Spares `churnOf` a pass over all files and commits, if the last process made the same. */
export async function recallChurn(corpus: Corpus, history: History, recent: Recent<Churn>, key: string): Promise<void> {
  if (known(history).has(corpus)) return;
  known(history).set(corpus, await recent.get(key, () => measureChurn(corpus, history)));
}
