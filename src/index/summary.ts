import { searchedFunctions } from "./find-units.ts";
import type { Indexed } from "./repository-index.ts";

export interface IndexSummary {
  readonly commit: string | null;
  readonly files: number;
  readonly functions: number;
  readonly commits: number;
  /** How many files each rule left out. */
  readonly leftOut: Record<string, number>;
  readonly warnings: string[];
}

export function summaryOf({ corpus, history, commit, leftOut, warnings }: Indexed): IndexSummary {
  const byContent = corpus.files.flatMap((_, file) => corpus.ruleAgainst(file) ?? []);
  const counts: Record<string, number> = {};
  for (const rule of [...leftOut.values(), ...byContent]) counts[rule] = (counts[rule] ?? 0) + 1;
  return {
    commit,
    files: corpus.files.length - byContent.length,
    functions: searchedFunctions(corpus).length,
    commits: history?.size ?? 0,
    leftOut: counts,
    warnings: [...warnings],
  };
}
