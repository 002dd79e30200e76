import { join } from "node:path";
import { evict } from "../../cache/eviction.ts";
import { fingerprint, loadCacheFile, saveCacheFile } from "../../cache/file.ts";
import { vectorFolderOf } from "../../index/vectors.ts";
import { inSteps, type ModelTask } from "./batches.ts";

/** Enough to repeat a run over a large data set. */
const MAX_REPORTS = 2000;

/** A model with one report. */
interface Reader<Score> {
  /** Stands for all that the scores depend on, but the functions. */
  readonly id: string;
  score(functions: readonly string[]): Promise<Score[]>;
}

/**
 * The score of each function for a report. Scores are of use only when the same report is asked again, as by `why`, so
 * each report has a file of its own in the cache, and a new one reads none.
 */
export async function pairScores<Score>(
  { id, score }: Reader<Score>,
  functions: readonly string[],
  task: Omit<ModelTask, "stage">,
): Promise<Score[]> {
  const folder = vectorFolderOf("pair scores");
  const path = join(folder, fingerprint(id));
  const known = new Map<string, Score>(JSON.parse(loadCacheFile(path)?.toString() ?? "[]"));
  const missing = [...new Set(functions)].filter((text) => !known.has(fingerprint(text)));
  if (missing.length > 0) {
    let done = 0;
    for await (const scores of inSteps(missing, score, { ...task, stage: "Reading functions" })) {
      for (const one of scores) known.set(fingerprint(missing[done++]!), one);
    }
    const body = Buffer.from(JSON.stringify([...known]));
    await saveCacheFile(path, body);
    evict(folder, new Set([path]), { maxFiles: MAX_REPORTS, written: body.length });
  }
  return functions.map((text) => known.get(fingerprint(text))!);
}
