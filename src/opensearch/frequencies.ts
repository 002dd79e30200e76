import * as z from "zod/mini";
import { search } from "./reading.ts";
import type { SearchServer } from "./server.ts";

/** The answer to a `terms` aggregation. */
export const groups = z.object({ buckets: z.array(z.object({ key: z.string(), doc_count: z.int() })) });
const answer = z.object({
  aggregations: z.object({ groups, holding: z.object({ buckets: z.array(z.object({ groups })) }) }),
});

/** Numbers of documents, by the value of a field. */
export type Tally = ReadonlyMap<string, number>;

export function tallyOf({ buckets }: z.output<typeof groups>): Tally {
  return new Map(buckets.map(({ key, doc_count }) => [key, doc_count]));
}

interface Request {
  readonly filter: readonly object[];
  /** The field to group by, and the most groups that it can have. With more, shards would only estimate the counts. */
  readonly by: { readonly field: string; readonly size: number };
  /** Where the terms are looked for. */
  readonly field: string;
  readonly terms: readonly string[];
  readonly signal?: AbortSignal;
}

/** How many documents pass a filter, and how many of those hold each term. */
export async function countDocumentsWith(
  server: SearchServer,
  { filter, by, field, terms, signal }: Request,
): Promise<{ all: Tally; holding: ReadonlyMap<string, Tally> }> {
  const grouped = { groups: { terms: by } };
  // The server refuses an empty list.
  const filters = [...terms.map((text) => ({ term: { [field]: text } })), { match_none: {} }];
  const aggs = { ...grouped, holding: { filters: { filters }, aggs: grouped } };
  const body = { size: 0, query: { bool: { filter } }, aggs };
  const { aggregations } = await search(server, server.documents, { body, answer, signal });
  return {
    all: tallyOf(aggregations.groups),
    holding: new Map(terms.map((text, at) => [text, tallyOf(aggregations.holding.buckets[at]!.groups)])),
  };
}
