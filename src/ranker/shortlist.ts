import { oncePer } from "../base/memo.ts";
import { SIGNALS } from "../evidence/all-signals.ts";
import type { Query } from "../evidence/query.ts";
import type { Measurement, Signal } from "../evidence/signal.ts";
import { valuesAt } from "../index/bm25.ts";
import { type Column, type Table, tableOf } from "../models/table.ts";
import { type Chosen, chooseCandidates } from "./candidates.ts";
import { bestOfUnits, columnsOf, featureAt, rowsOf } from "./columns.ts";
import { fileRelations, type Relation, unitRelations } from "./relations.ts";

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

export const measure = oncePer((query: Query): Measured[] =>
  SIGNALS.map((signal) => ({ signal, ...signal.measure(query) })),
);

/** A unit's row holds its own features and its file's. A file's holds its own and the best among its units. */
export const shortlistOf = oncePer((query: Query): Shortlist => {
  const { corpus, history } = query;
  const measured = measure(query);
  const { units, files } = chooseCandidates(
    corpus,
    measured.flatMap(({ features }) => features),
    query.required,
  );
  const unitRows = rowsOf(units.ids, corpus.unitCount);
  const filesOfUnits = units.ids.map((unit) => corpus.fileOf[unit]!);
  const allFiles = rowsOf([...new Set(files.ids.concat(filesOfUnits))], corpus.files.length);
  const fileRows = rowsOf(files.ids, corpus.files.length);
  const places = filesOfUnits.map((file) => allFiles.rowOf[file]!);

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
        ofUnits = featureAt(feature, unitRows);
        if (typeof feature.values !== "function") ofFiles = bestOfUnits(corpus, feature.values, fileRows);
      }
      unitColumns.push(...columnsOf(name, feature, ofUnits, units.sourceCount));
      if (ofFiles) fileColumns.push(...columnsOf(name, feature, ofFiles, files.sourceCount));
    }
  }
  return {
    units: { ...units, table: tableOf(units.ids.length, unitColumns), relations: unitRelations(corpus, unitRows) },
    files: {
      ...files,
      table: tableOf(files.ids.length, fileColumns),
      relations: fileRelations(corpus, history, fileRows),
    },
    fileRows: new Int32Array(filesOfUnits.map((file) => fileRows.rowOf[file]!)),
  };
});
