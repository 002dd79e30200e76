import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { NetworkData } from "./network.ts";

let shipped: NetworkData | undefined;

/** Scores the repositories of a search server for a report. `npm run bench:routing` fits it. */
export function loadRoutingModel(): NetworkData {
  shipped ??= JSON.parse(readFileSync(createRequire(import.meta.url).resolve("#models/routing.json"), "utf8"));
  return shipped!;
}
