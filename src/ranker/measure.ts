import { oncePer } from "../base/memo.ts";
import { SIGNALS } from "../evidence/all-signals.ts";
import type { Query } from "../evidence/query.ts";
import type { Measurement, Signal } from "../evidence/signal.ts";

export interface Measured extends Measurement {
  readonly signal: Signal;
}

/** What each signal makes of a query. */
export const measure = oncePer((query: Query): Measured[] =>
  SIGNALS.map((signal) => ({ signal, ...signal.measure(query) })),
);

/** The name by which a stored ranker knows a feature. */
export function columnName(signal: string, feature: string): string {
  return `${signal}/${feature}`;
}

export function signalOfColumn(name: string): string {
  return name.slice(0, name.indexOf("/"));
}
