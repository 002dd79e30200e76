import { SIGNALS } from "../evidence/all-signals.ts";
import type { Query } from "../evidence/query.ts";
import type { Feature, Measurement, Signal } from "../evidence/signal.ts";
import { valuesAt } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import { type Column, type Table, tableOf } from "../models/table.ts";
import { type Chosen, chooseCandidates, highestOf } from "./candidates.ts";
import { fileRelations, type Relation, unitRelations } from "./relations.ts";

const TYPICAL_SCORE = 3;

/** Candidates as the ranker reads them. It is plain data, so that training can store it. */
export interface CandidateList extends Chosen {
  readonly table: Table;
  readonly relations: readonly Relation[];
}

export interface Shortlist {
  readonly units: CandidateList;
  readonly files: CandidateList;
  /** For each unit's row: its file's row, or -1. */
  readonly fileRows: Int32Array;
}

export interface Measured extends Measurement {
  readonly signal: Signal;
}

/** A column is called `signal/feature`. */
export function signalOfColumn(name: string): string {
  return name.slice(0, name.indexOf("/"));
}

export function measure(query: Query): Measured[] {
  return SIGNALS.map((signal) => ({ signal, ...signal.measure(query) }));
}

function featureAt({ values }: Feature, ids: readonly number[]): Float32Array {
  if (typeof values !== "function") return valuesAt(values, ids);
  const found = new Float32Array(ids.length);
  for (let row = 0; row < ids.length; row++) found[row] = values(ids[row]!);
  return found;
}

/** 1 for the highest value, falling with the log of the number of distinct higher ones. */
function rankValues(values: Float32Array): Float32Array {
  const sorted = values.slice().sort();
  let distinct = 0;
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) sorted[distinct++] = sorted[i]!;
  const ranks = new Float32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    if (values[row] === 0) continue;
    let low = 0;
    for (let high = distinct - 1; low < high; ) {
      const middle = (low + high) >>> 1;
      if (sorted[middle]! < values[row]!) low = middle + 1;
      else high = middle;
    }
    ranks[row] = Math.max(0, 1 - Math.log(distinct - low) / 6);
  }
  return ranks;
}

/** Shares alone would make the best of some feeble matches look strong. */
function sizesOf(values: Float32Array): Float32Array {
  const sizes = new Float32Array(values.length);
  for (let row = 0; row < values.length; row++) sizes[row] = values[row]! / (values[row]! + TYPICAL_SCORE);
  return sizes;
}

function makeShares(values: Float32Array): void {
  const highest = highestOf(values);
  for (let row = 0; row < values.length && highest > 0; row++) values[row]! /= highest;
}

/** Relative values are taken among source and among tests apart, so that tests never change the order of the source. */
function columnsOf(name: string, { relative }: Feature, values: Float32Array, sourceCount: number): Column[] {
  const columns = [{ name, values }];
  if (!relative) return columns;
  const source = values.subarray(0, sourceCount);
  const tests = values.subarray(sourceCount);
  if (relative === "rank") {
    const ranks = new Float32Array(values.length);
    ranks.set(rankValues(source));
    ranks.set(rankValues(tests), sourceCount);
    columns.push({ name: `${name}.rank`, values: ranks }, { name: `${name}.size`, values: sizesOf(values) });
  }
  makeShares(source);
  makeShares(tests);
  return columns;
}

function bestOfUnits({ firstUnits, searched }: Corpus, values: Float32Array, files: readonly number[]): Float32Array {
  const found = new Float32Array(files.length);
  for (let row = 0; row < files.length; row++) {
    let highest = 0;
    for (let unit = firstUnits[files[row]!]!, end = firstUnits[files[row]! + 1]!; unit < end; unit++) {
      if (values[unit]! > highest && searched[unit] === 1) highest = values[unit]!;
    }
    found[row] = highest;
  }
  return found;
}

/** A unit's row holds its own features and its file's. A file's holds its own and the best among its units. */
export function shortlistOf({ corpus, history }: Query, measured: readonly Measured[]): Shortlist {
  const { units, files } = chooseCandidates(
    corpus,
    measured.flatMap(({ features }) => features),
  );
  const allFiles = [...new Set([...files.ids, ...units.ids.map((unit) => corpus.fileOf[unit]!)])];
  const placeOf = new Map(allFiles.map((file, place) => [file, place]));
  const places = units.ids.map((unit) => placeOf.get(corpus.fileOf[unit]!)!);

  const unitColumns: Column[] = [];
  const fileColumns: Column[] = [];
  for (const { signal, features } of measured) {
    for (const feature of features) {
      const name = `${signal.name}/${feature.name}`;
      let ofUnits: Float32Array;
      let ofFiles: Float32Array | undefined;
      if (feature.level === "file") {
        const values = featureAt(feature, allFiles);
        ofUnits = valuesAt(values, places);
        ofFiles = values.slice(0, files.ids.length);
      } else {
        ofUnits = featureAt(feature, units.ids);
        if (typeof feature.values !== "function") ofFiles = bestOfUnits(corpus, feature.values, files.ids);
      }
      unitColumns.push(...columnsOf(name, feature, ofUnits, units.sourceCount));
      if (ofFiles) fileColumns.push(...columnsOf(name, feature, ofFiles, files.sourceCount));
    }
  }
  return {
    units: { ...units, table: tableOf(units.ids.length, unitColumns), relations: unitRelations(corpus, units.ids) },
    files: {
      ...files,
      table: tableOf(files.ids.length, fileColumns),
      relations: fileRelations(corpus, history, files.ids),
    },
    fileRows: Int32Array.from(places, (place) => (place < files.ids.length ? place : -1)),
  };
}
