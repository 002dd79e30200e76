import { oncePer } from "../../base/memo.ts";
import type { Query } from "../../evidence/query.ts";
import type { RunFacts } from "../../evidence/runs/facts.ts";
import type { Finding } from "../../evidence/signal.ts";

export interface RunMeasurement {
  /** By name: a place's value, which is 0 where the facts say nothing for it. */
  readonly features: Readonly<Record<string, (unit: number) => number>>;
  explain(unit: number): Finding;
}

/** One kind of fact about a run. It measures nothing when the query has none of that kind. */
export interface RunSignal {
  readonly name: string;
  measure(query: Query): RunMeasurement | undefined;
}

export function runSignal(
  name: string,
  measure: (query: Query, run: RunFacts) => RunMeasurement | undefined,
): RunSignal {
  return { name, measure: oncePer((query: Query) => measure(query, query.run!)) };
}
