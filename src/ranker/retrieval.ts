// The first cut: a learned weighted sum over all code picks the few hundred candidates that the networks read.
import type { Query } from "../evidence/query.ts";
import type { Feature } from "../evidence/signal.ts";
import { Sparse } from "../evidence/sparse.ts";
import { best, highestOf } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import type { RetrievalWeights } from "../models/ranker.ts";
import { columnName, measure } from "./measure.ts";

const QUOTAS = {
  /** With their closures. */
  functions: 340,
  stretches: 80,
  testUnits: 120,
  files: 100,
  testFiles: 40,
};
/** Above zero, so that even a report that matches nothing gets a list. */
const FLOOR = 1e-6;

/** Source first, then tests, each in the order of retrieval. */
export interface Retrieved {
  readonly ids: readonly number[];
  readonly sourceCount: number;
}

/** A feature that is known for all code. Times `scale`, it lies between about 0 and 1. */
export interface RetrievalInput extends Pick<Feature, "name" | "level"> {
  readonly values: Float32Array | Sparse;
  scale(): number;
}

export function retrievalInputs(query: Query): RetrievalInput[] {
  return measure(query).flatMap(({ signal, features }) =>
    features.flatMap(({ name, level, values, relative }) => {
      if (typeof values === "function") return [];
      const highest = () => highestOf(values instanceof Sparse ? Float32Array.from(values.entries.values()) : values);
      return { name: columnName(signal.name, name), level, values, scale: () => (relative ? 1 / (highest() || 1) : 1) };
    }),
  );
}

export function isTestUnit(corpus: Corpus, unit: number): boolean {
  return corpus.files[corpus.fileOf[unit]!]!.role === "test" || corpus.isInlineTest(unit);
}

function addScaled(sums: Float32Array, values: Float32Array | Sparse, factor: number): void {
  if (values instanceof Sparse) for (const [id, value] of values.entries) sums[id]! += value * factor;
  else for (let id = 0; id < sums.length; id++) sums[id]! += values[id]! * factor;
}

/** A place scores for its own features and its file's. A file scores as its best place does. */
export function retrievalScores(query: Query, weights: RetrievalWeights): Record<Feature["level"], Float32Array> {
  const { corpus } = query;
  const own = {
    unit: new Float32Array(corpus.unitCount),
    file: new Float32Array(corpus.files.length).fill(FLOOR),
  };
  for (const { name, level, values, scale } of retrievalInputs(query)) {
    if (weights[name]) addScaled(own[level], values, weights[name] * scale());
  }
  const files = own.file.slice();
  for (let unit = 0; unit < corpus.unitCount; unit++) {
    const file = corpus.fileOf[unit]!;
    own.unit[unit] = corpus.ranked[unit] ? own.unit[unit]! + own.file[file]! : 0;
    files[file] = Math.max(files[file]!, own.unit[unit]!);
  }
  return { unit: own.unit, file: files };
}

/** What the report points at, and what the query requires, is a candidate whatever it scores. */
export function retrieve(query: Query, weights: RetrievalWeights): { units: Retrieved; files: Retrieved } {
  const { corpus } = query;
  const scores = retrievalScores(query, weights);
  const isSourceUnit = (unit: number) => !isTestUnit(corpus, unit);
  const pointed = measure(query).flatMap(({ pointer }) => pointer?.unit ?? []);
  const required = [...pointed, ...(query.required ?? [])].filter(
    (unit) => scores.unit[unit]! > 0 && isSourceUnit(unit),
  );
  const units = [
    ...new Set([
      ...best(scores.unit, QUOTAS.functions, (unit) => !corpus.isStretch(unit) && isSourceUnit(unit)),
      ...best(scores.unit, QUOTAS.stretches, (unit) => corpus.isStretch(unit) && isSourceUnit(unit)),
      ...required,
    ]),
  ].sort((a, b) => scores.unit[b]! - scores.unit[a]! || a - b);
  const testUnits = best(scores.unit, corpus.withTests ? QUOTAS.testUnits : 0, (unit) => isTestUnit(corpus, unit));

  const filesThat = (isTest: boolean, quota: number) =>
    best(scores.file, quota, (file) => !!corpus.listOf(file) && (corpus.files[file]!.role === "test") === isTest);
  const files = new Set([
    ...filesThat(false, QUOTAS.files),
    ...pointed.filter(isSourceUnit).map((unit) => corpus.fileOf[unit]!),
  ]);
  return {
    units: { ids: [...units, ...testUnits], sourceCount: units.length },
    files: { ids: [...files, ...filesThat(true, QUOTAS.testFiles)], sourceCount: files.size },
  };
}
