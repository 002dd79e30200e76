import { loadRanker, type Ranker } from "../models/ranker.ts";
import { type QueryOptions, readSettings, type Settings } from "../options/options.ts";
import { signalOfColumn } from "../ranker/measure.ts";

/** The signal that `deep` adds. */
export const MEANING = "meaning";

export function wasTrainedWithEncoder({ units }: Ranker): boolean {
  return Object.keys(units.first.inputs).some((name) => signalOfColumn(name) === MEANING);
}

/** The checked options of a query. Where they name a ranker and no pipeline, it is the one that the ranker is for. */
export function settingsOf(options: QueryOptions): Settings {
  const { ranker, pipeline } = options;
  const isDeep = !pipeline && ranker && typeof ranker === "string" && wasTrainedWithEncoder(loadRanker(ranker));
  return readSettings(isDeep ? { ...options, pipeline: "deep" } : options);
}
