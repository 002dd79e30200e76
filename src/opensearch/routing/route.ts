// Finds the repository that a report belongs to: `clues.ts` asks the server, and a fitted model weighs the answers.
import { Network, type NetworkData, softmax } from "../../models/network.ts";
import { loadRoutingModel } from "../../models/routing-model.ts";
import type { Table } from "../../models/table.ts";
import type { LiveHead } from "../heads.ts";
import type { SearchServer } from "../server.ts";
import { type Asked, gatherClues } from "./clues.ts";
import { routingTable } from "./features.ts";

/** A repository that a report may belong to. */
export interface Lead {
  readonly head: LiveHead;
  readonly confidence: number;
}

export function chancesOf(table: Table, model: NetworkData): Float64Array {
  return softmax(Network.from(model, table.names).scoreAll(table));
}

/** The repositories that a report may belong to, likeliest first. Their chances add up to one. */
export async function leadsFor(server: SearchServer, asked: Asked): Promise<Lead[]> {
  const clues = await gatherClues(server, asked);
  const chances = chancesOf(routingTable(clues), loadRoutingModel());
  return clues.candidates
    .map(({ head }, row) => ({ head, confidence: chances[row]! }))
    .sort((a, b) => b.confidence - a.confidence);
}
