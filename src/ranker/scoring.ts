import type { ListModel, ListModels } from "../models/ranker.ts";
import { type Column, widen } from "../models/table.ts";
import { relatedColumns } from "./relations.ts";
import { type Scored, scoreTable } from "./scores.ts";
import type { CandidateList, Shortlist } from "./shortlist.ts";

export const FUNCTIONS = "functions";

type Related = Pick<CandidateList, "ids" | "relations">;

/** For each file: the shares of its units, added up. */
function sharesByFile(files: Related, fileRows: Int32Array, shares: Float64Array): Float64Array {
  const sums = new Float64Array(files.ids.length);
  for (const [unit, row] of fileRows.entries()) if (row >= 0) sums[row]! += shares[unit]!;
  return sums;
}

/** The second pass's further input for units: a fix tends to take in the relatives of the best hits and of their files. */
export function unitContext(
  { units, files, fileRows }: { readonly units: Related; readonly files: Related; readonly fileRows: Int32Array },
  shares: Float64Array,
): Column[] {
  const ofFiles = relatedColumns(files.relations, sharesByFile(files, fileRows, shares));
  return [
    ...relatedColumns(units.relations, shares),
    ...ofFiles.map(({ name, values }) => ({ name, values: Float64Array.from(fileRows, (row) => values[row] ?? 0) })),
  ];
}

export function fileContext({ files }: { readonly files: Related }, shares: Float64Array): Column[] {
  return relatedColumns(files.relations, shares);
}

/** Scores each candidate alone, then again with the columns that `contextOf` makes of the first shares. */
function scoreTwice(
  { first, second }: ListModel,
  { table, sourceCount }: Pick<CandidateList, "table" | "sourceCount">,
  contextOf: (shares: Float64Array) => Column[],
): Scored {
  const { shares } = scoreTable(first, table, sourceCount);
  return scoreTable(second, widen(table, contextOf(shares)), sourceCount);
}

export function scoreUnits(model: ListModel, shortlist: Shortlist): Scored {
  return scoreTwice(model, shortlist.units, (shares) => unitContext(shortlist, shares));
}

/** How its units were ranked is further evidence on a file. */
export function unitShareColumns({ files, fileRows }: Shortlist, shares: Float64Array): Column[] {
  const sum = sharesByFile(files, fileRows, shares);
  const most = new Float64Array(files.ids.length);
  for (const [unit, row] of fileRows.entries()) if (row >= 0) most[row] = Math.max(most[row]!, shares[unit]!);
  const logarithm = (share: number) => Math.max(0, 1 + Math.log(share) / 8);
  return [
    { name: `${FUNCTIONS}/sum`, values: sum.map(logarithm) },
    { name: `${FUNCTIONS}/best`, values: most.map(logarithm) },
    { name: `${FUNCTIONS}/share`, values: sum },
  ];
}

export function scoreShortlist(models: ListModels, shortlist: Shortlist): Record<keyof ListModels, Scored> {
  const units = scoreUnits(models.units, shortlist);
  const files = { ...shortlist.files, table: widen(shortlist.files.table, unitShareColumns(shortlist, units.shares)) };
  return { units, files: scoreTwice(models.files, files, (shares) => fileContext(shortlist, shares)) };
}
