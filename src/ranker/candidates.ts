import type { Feature } from "../evidence/signal.ts";
import { Sparse } from "../evidence/sparse.ts";
import { best } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";

const QUOTAS = {
  functions: 600,
  /** Places outside functions. */
  otherUnits: 70,
  testUnits: 150,
  files: 80,
  /** Taken on a file's own evidence, as templates and configuration have no functions to speak for them. */
  wholeFiles: 60,
  testFiles: 40,
};

/** Source first, then tests, each in the order of the first pass. */
export interface Chosen {
  readonly ids: readonly number[];
  readonly sourceCount: number;
}

export function isTestUnit(corpus: Corpus, unit: number): boolean {
  return corpus.files[corpus.fileOf[unit]!]!.role === "test" || corpus.isInlineTest(unit);
}

function pulled(features: readonly Feature[], level: Feature["level"], size: number): Float32Array {
  // Above zero, so that even a report that matches nothing gets a list.
  const sum = new Float32Array(size).fill(1e-6);
  for (const { values, pull, level: own, relative } of features) {
    if (!pull || own !== level || typeof values === "function") continue;
    const isSparse = values instanceof Sparse;
    const highest = relative ? highestOf(isSparse ? Float32Array.from(values.entries.values()) : values) : 1;
    if (highest === 0) continue;
    const scale = pull / highest;
    if (!isSparse) addScaled(sum, values, scale);
    else for (const [id, value] of values.entries) sum[id]! += value * scale;
  }
  return sum;
}

export function highestOf(values: Float32Array): number {
  let highest = 0;
  for (let i = 0; i < values.length; i++) if (values[i]! > highest) highest = values[i]!;
  return highest;
}

function addScaled(sum: Float32Array, values: Float32Array, scale: number): void {
  for (let i = 0; i < sum.length; i++) sum[i]! += values[i]! * scale;
}

/** Adds each file's own score to its units', and gives each file the best of those. */
function joinLevels({ fileOf, ranked }: Corpus, unitScores: Float32Array, ownScores: Float32Array): Float32Array {
  const fileScores = ownScores.slice();
  for (let unit = 0; unit < unitScores.length; unit++) {
    const file = fileOf[unit]!;
    unitScores[unit] = ranked[unit] ? unitScores[unit]! + ownScores[file]! : 0;
    if (unitScores[unit]! > fileScores[file]!) fileScores[file] = unitScores[unit]!;
  }
  return fileScores;
}

/** The first pass: a fixed weighted sum over everything, which picks the few hundred that the ranker reads. */
export function chooseCandidates(
  corpus: Corpus,
  features: readonly Feature[],
  required: readonly number[] = [],
): { units: Chosen; files: Chosen } {
  const ownScores = pulled(features, "file", corpus.files.length);
  const unitScores = pulled(features, "unit", corpus.unitCount);
  const fileScores = joinLevels(corpus, unitScores, ownScores);

  const isTest = (file: number) => corpus.files[file]!.role === "test";
  const isSource = (file: number) => corpus.listOf(file) !== undefined && !isTest(file);
  const isSourceUnit = (unit: number) => !isTestUnit(corpus, unit);
  const found = [
    ...best(unitScores, QUOTAS.functions, (unit) => !corpus.isStretch(unit) && isSourceUnit(unit)),
    ...best(unitScores, QUOTAS.otherUnits, (unit) => corpus.isStretch(unit) && isSourceUnit(unit)),
  ];
  const units = [...new Set([...found, ...required.filter(isSourceUnit)])].sort(
    (a, b) => unitScores[b]! - unitScores[a]! || a - b,
  );
  const testUnits = best(unitScores, corpus.withTests ? QUOTAS.testUnits : 0, (unit) => isTestUnit(corpus, unit));
  const files = new Set([...best(fileScores, QUOTAS.files, isSource), ...best(ownScores, QUOTAS.wholeFiles, isSource)]);
  const testFiles = best(fileScores, QUOTAS.testFiles, (file) => corpus.listOf(file) !== undefined && isTest(file));
  return {
    units: { ids: [...units, ...testUnits], sourceCount: units.length },
    files: { ids: [...files, ...testFiles], sourceCount: files.size },
  };
}
