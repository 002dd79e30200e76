// Evidence that ties a report to code. Each signal gives numbers for the ranker and a reason for the reader.
import { oncePer } from "../base/memo.ts";
import type { Span } from "../text/span.ts";
import type { Query } from "./query.ts";
import { Sparse } from "./sparse.ts";

/** One number per unit or per file. Without `relative`, values should lie between about 0 and 1. */
export interface Feature {
  readonly name: string;
  readonly level: "unit" | "file";
  /** A function is asked only about the candidates, and may be slow. The other forms also find candidates. */
  readonly values: Float32Array | Sparse | ((ids: readonly number[]) => Float32Array);
  /** The ranker sees its share of the best candidate's value; with `rank`, also its place among them and its size. */
  readonly relative?: "share" | "rank";
}

/** A hit to explain. For a file, `unit` is the one that gave it this signal's evidence. */
export interface Subject {
  readonly file: number;
  readonly unit: number;
  readonly isFile: boolean;
  /** The lines of the whole file. */
  readonly lines: readonly string[];
}

export interface Finding {
  readonly reason: string;
  /** In the report's cleaned text. */
  readonly spans?: readonly Span[];
  readonly lines?: readonly number[];
}

/** Ends the reason of a fact that sounds favourable, and yet costs. */
export const WEAKER = ", which counts for less than in the average candidate";

/** A unit that the report points at so plainly that it comes first unless it trails the best by more than `margin`. */
export interface Pointer {
  readonly unit: number;
  readonly margin: number;
}

export interface Measurement {
  readonly features: readonly Feature[];
  readonly pointer?: Pointer;
  explain(target: Subject): Finding | undefined;
}

/** One kind of evidence: numbers for the ranker, and a reason for the reader. */
export interface Signal {
  readonly name: string;
  /** The reason given where `explain` finds nothing. */
  readonly absent: string;
  measure(query: Query): Measurement;
}

/** Maps 0 to 0, `half` to one half, and large values towards 1. */
export function saturate(value: number, half: number): number {
  return value / (value + half);
}

/** Features that are zero everywhere for now, by name. */
export function blankFeatures<const Name extends string>(
  level: Feature["level"],
  names: readonly Name[],
): { values: Record<Name, Sparse>; features: Feature[] } {
  const values = {} as Record<Name, Sparse>;
  const features = names.map((name): Feature => {
    values[name] = new Sparse();
    return { name, level, values: values[name] };
  });
  return { values, features };
}

/** Features that are measured together, and only for the candidates. `measure` gives one value per name. */
export function featuresOf(
  level: Feature["level"],
  names: readonly string[],
  measure: (id: number) => readonly number[],
): Feature[] {
  const measured = oncePer((ids: readonly number[]) => {
    const values = new Float32Array(names.length * ids.length);
    for (let row = 0; row < ids.length; row++) {
      const own = measure(ids[row]!);
      for (let i = 0; i < names.length; i++) values[i * ids.length + row] = own[i]!;
    }
    return values;
  });
  return names.map((name, i) => ({
    name,
    level,
    values: (ids) => measured(ids).subarray(i * ids.length, (i + 1) * ids.length),
  }));
}

/** One feature that is measured only for the candidates. */
export function featureOf(level: Feature["level"], name: string, measure: (id: number) => number): Feature {
  return { name, level, values: (ids) => new Float32Array(ids.map(measure)) };
}
