import { Network, type NetworkData, softmax } from "../models/network.ts";
import type { ListModel, Ranker } from "../models/ranker.ts";
import { rowOf, type Table, widen } from "../models/table.ts";
import { relatedColumns } from "./relations.ts";
import type { CandidateList, Shortlist } from "./shortlist.ts";

export const FUNCTIONS = "functions";

export interface Scored {
  /** What the last network read, and that network. */
  readonly table: Table;
  readonly network: Network;
  readonly scores: Float64Array;
  /** Each candidate's share of the suspicion: the source adds up to one, and so do the tests. */
  readonly shares: Float64Array;
}

export function sharesOf(scores: Float64Array, sourceCount: number): Float64Array {
  const shares = new Float64Array(scores.length);
  shares.set(softmax(scores.subarray(0, sourceCount)));
  shares.set(softmax(scores.subarray(sourceCount)), sourceCount);
  return shares;
}

function scoreTable(data: NetworkData, table: Table, sourceCount: number): Scored {
  const network = Network.from(data, table.names);
  const scores = network.scoreAll(table);
  return { table, network, scores, shares: sharesOf(scores, sourceCount) };
}

/** The second pass's input: a fix of several functions tends to take in the relatives of the best hits. */
export function withRelatives(first: NetworkData, list: CandidateList): CandidateList {
  const { shares } = scoreTable(first, list.table, list.sourceCount);
  return { ...list, table: widen(list.table, relatedColumns(list.relations, shares)) };
}

export function scoreList({ first, second }: ListModel, list: CandidateList): Scored {
  return scoreTable(second, withRelatives(first, list).table, list.sourceCount);
}

/** The files, with how their units were ranked as further evidence. */
export function withUnitShares({ files, fileRows }: Shortlist, shares: Float64Array): CandidateList {
  const sharedWords = files.table.names.indexOf("context/file.all");
  const sum = new Float64Array(files.ids.length);
  const most = new Float64Array(files.ids.length);
  for (const [unit, row] of fileRows.entries()) {
    // Shares add up to one even where no unit has anything to do with the report, as when it is about a template.
    if (row < 0 || rowOf(files.table, row)[sharedWords] === 0) continue;
    sum[row]! += shares[unit]!;
    most[row] = Math.max(most[row]!, shares[unit]!);
  }
  const logarithm = (share: number) => Math.max(0, 1 + Math.log(share) / 8);
  const columns = [
    { name: `${FUNCTIONS}/sum`, values: sum.map(logarithm) },
    { name: `${FUNCTIONS}/best`, values: most.map(logarithm) },
    { name: `${FUNCTIONS}/share`, values: sum },
  ];
  return { ...files, table: widen(files.table, columns) };
}

export function scoreShortlist(ranker: Pick<Ranker, "units" | "files">, shortlist: Shortlist) {
  const units = scoreList(ranker.units, shortlist.units);
  return { units, files: scoreList(ranker.files, withUnitShares(shortlist, units.shares)) };
}
