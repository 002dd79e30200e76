import type { Query } from "../evidence/query.ts";
import { hierarchyOf } from "../graph/hierarchy.ts";
import { valuesAt } from "../index/bm25.ts";
import type { RetrievalWeights } from "../models/ranker.ts";
import { type Column, type Table, tableOf } from "../models/table.ts";
import { bestOfUnits, columnsOf, featureAt, rowsOf } from "./columns.ts";
import { columnName, measure } from "./measure.ts";
import { type PointedRow, pointedRows } from "./pointers.ts";
import { fileRelations, type Relation, unitRelations } from "./relations.ts";
import { type Retrieved, retrieve } from "./retrieval.ts";

/** Candidates as the ranker reads them. */
export interface CandidateList extends Retrieved {
  readonly table: Table;
  readonly relations: readonly Relation[];
}

/** All that ordering needs. It is plain data, so that training can store it. */
export interface Shortlist {
  readonly units: CandidateList;
  readonly files: CandidateList;
  /** For each unit's row: its file's row, its function and its class, or -1. */
  readonly fileRows: Int32Array;
  readonly functionOf: Int32Array;
  readonly classOf: Int32Array;
  /** Among the units. */
  readonly pointers: readonly PointedRow[];
  /** Whether tests stand among the files. */
  readonly withTests: boolean;
}

/** A unit's row holds its own features and its file's. A file's holds its own and the best among its units. */
export function shortlistOf(query: Query, weights: RetrievalWeights): Shortlist {
  const { corpus, history } = query;
  const measured = measure(query);
  const { units, files } = retrieve(query, weights);
  const unitRows = rowsOf(units.ids, corpus.unitCount);
  const filesOfUnits = units.ids.map((unit) => corpus.fileOf[unit]!);
  const allFiles = rowsOf([...new Set(files.ids.concat(filesOfUnits))], corpus.files.length);
  const fileRows = rowsOf(files.ids, corpus.files.length);
  const rowsOfFiles = filesOfUnits.map((file) => allFiles.rowOf[file]!);

  const unitColumns: Column[] = [];
  const fileColumns: Column[] = [];
  for (const { signal, features } of measured) {
    for (const feature of features) {
      const name = columnName(signal.name, feature.name);
      let ofUnits: Float32Array;
      let ofFiles: Float32Array | undefined;
      if (feature.level === "file") {
        const values = featureAt(feature, allFiles);
        ofUnits = valuesAt(values, rowsOfFiles);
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
    units: {
      ...units,
      table: tableOf(units.ids.length, unitColumns),
      relations: unitRelations(corpus, unitRows),
    },
    files: {
      ...files,
      table: tableOf(files.ids.length, fileColumns),
      relations: fileRelations(corpus, history, fileRows),
    },
    fileRows: Int32Array.from(filesOfUnits, (file) => fileRows.rowOf[file]!),
    functionOf: Int32Array.from(units.ids, (unit) => corpus.functionOf(unit) ?? -1),
    classOf: Int32Array.from(units.ids, (unit) => hierarchyOf(corpus).classOf(unit) ?? -1),
    pointers: pointedRows(query.report, measured, units.ids),
    withTests: corpus.withTests,
  };
}
