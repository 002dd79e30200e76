import * as z from "zod/mini";
import { type BulkItem, refresh, writeAll } from "./bulk.ts";
import type { RepositoryHead } from "./heads.ts";
import { anyOf, onlyFields, search } from "./reading.ts";
import type { SearchServer } from "./server.ts";

const PAGE = 5000;

const answer = z.object({
  hits: z.object({ hits: z.array(z.object({ fields: z.object({ key: z.tuple([z.string()]) }) })) }),
});

function deletionOf(key: string): BulkItem {
  return { action: "delete", label: "an old document", lines: `${JSON.stringify({ delete: { _id: key } })}\n` };
}

/**
 * Deletes the documents of a head's repository, but for those `listed`. It is safe at any later time: later listings
 * hold only documents of this one and of later generations. `_delete_by_query` would give up when a node is lost.
 */
export async function sweep(
  server: SearchServer,
  { name, generation }: RepositoryHead,
  listed: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  const filter = [{ term: { repository: name } }, { range: { generation: { lte: generation } } }];
  const query = { bool: { filter, must_not: anyOf("key", listed) } };
  let last = "";
  for (let isFull = true; isFull; ) {
    const body = { size: PAGE, query, sort: ["key"], search_after: [last], ...onlyFields("key") };
    const { hits } = (await search(server, server.documents, { body, answer, signal })).hits;
    const keys = hits.map(({ fields }) => fields.key[0]);
    await writeAll(server, keys.map(deletionOf), signal);
    last = keys.at(-1) ?? last;
    isFull = keys.length === PAGE;
  }
  if (last) await refresh(server, signal);
}
