import * as z from "zod/mini";
import { search } from "./reading.ts";
import type { SearchServer } from "./server.ts";

const groups = z.object({ buckets: z.array(z.object({ key: z.string(), doc_count: z.int() })) });
const answer = z.object({
  aggregations: z.object({ groups, holding: z.object({ buckets: z.array(z.object({ groups })) }) }),
});

/** Numbers of files, by the value of a field. */
export type Tally = ReadonlyMap<string, number>;

interface Request {
  readonly filter: readonly object[];
  /** The field to group by, and the most groups that it can have. */
  readonly by: { readonly field: string; readonly size: number };
  readonly terms: readonly (readonly [field: string, text: string])[];
  readonly signal?: AbortSignal;
}

/** How many files pass a filter, and how many of those hold each term. */
export async function countFiles(
  server: SearchServer,
  { filter, by, terms, signal }: Request,
): Promise<{ all: Tally; holding: Tally[] }> {
  const grouped = { groups: { terms: by } };
  // The server refuses an empty list.
  const filters = [...terms.map(([field, text]) => ({ term: { [field]: text } })), { match_none: {} }];
  const aggs = { ...grouped, holding: { filters: { filters }, aggs: grouped } };
  const body = { size: 0, query: { bool: { filter } }, aggs };
  const { aggregations } = await search(server, server.documents, { body, answer, signal });
  const tally = ({ buckets }: z.output<typeof groups>) => new Map(buckets.map((one) => [one.key, one.doc_count]));
  return {
    all: tally(aggregations.groups),
    holding: aggregations.holding.buckets.slice(0, -1).map((bucket) => tally(bucket.groups)),
  };
}
