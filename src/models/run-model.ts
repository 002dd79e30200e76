import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { NetworkData } from "./network.ts";

/** How the facts of a failing run or a regression change a ranking. `npm run bench:runs` fits it. */
export interface RunModel {
  /** What is added to the ranker's score for the failed tests and the coverage. */
  readonly places: NetworkData;
  /** What is added to that for a change. */
  readonly edits: NetworkData;
  readonly files: NetworkData;
  /** What is added to the logarithm of each line's chance. */
  readonly lines: NetworkData;
  /** From a hit's share of its list to its chance of being edited. */
  readonly calibration: Readonly<Record<"places" | "classes" | "files", NetworkData>>;
}

let shipped: RunModel | undefined;

export function loadRunModel(): RunModel {
  shipped ??= JSON.parse(readFileSync(createRequire(import.meta.url).resolve("#models/runs.json"), "utf8"));
  return shipped!;
}
