import { Network, type NetworkData, softmax } from "../models/network.ts";
import type { Table } from "../models/table.ts";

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

export function scoreTable(data: NetworkData, table: Table, sourceCount: number): Scored {
  const network = Network.from(data, table.names);
  const scores = network.scoreAll(table);
  return { table, network, scores, shares: sharesOf(scores, sourceCount) };
}
