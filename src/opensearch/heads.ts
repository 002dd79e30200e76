import * as z from "zod/mini";
import { fetchDocuments, search } from "./reading.ts";
import { type SearchServer, SearchServerError } from "./server.ts";

const PAGE = 1000;

const revision = z.object({
  /** The key of its `Listing`. */
  listing: z.string(),
  commit: z.nullable(z.string()),
  indexedAt: z.string(),
  files: z.int(),
  functions: z.int(),
  commits: z.int(),
});

const head = z.object({ name: z.string(), generation: z.int(), revision: z.optional(revision) });

/**
 * A repository's one mutable document: replacing it publishes a revision. Its generation rises by one each time, and
 * outlives a removal, which leaves a head without a revision.
 */
export type RepositoryHead = z.output<typeof head>;
export type LiveHead = Required<RepositoryHead>;

export const isLive = (head: RepositoryHead): head is LiveHead => head.revision !== undefined;

/** The head as it is now, and the condition under which a write replaces that very one. */
export async function readHead(
  server: SearchServer,
  name: string,
  signal?: AbortSignal,
): Promise<{ head: RepositoryHead; condition: string }> {
  const [found] = await fetchDocuments(server, server.heads, { ids: [name], source: head, signal });
  if (!found?._source) return { head: { name, generation: 0 }, condition: "op_type=create" };
  return { head: found._source, condition: `if_seq_no=${found._seq_no}&if_primary_term=${found._primary_term}` };
}

/** False if somebody else was quicker. */
export async function replaceHead(
  server: SearchServer,
  next: RepositoryHead,
  condition: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const path = `${server.heads}/_doc/${encodeURIComponent(next.name)}?refresh=true&${condition}`;
  try {
    await server.request("PUT", path, { body: next, answer: z.object({ result: z.string() }), signal });
    return true;
  } catch (error) {
    if (error instanceof SearchServerError && error.status === 409) return false;
    throw error;
  }
}

const page = z.object({ hits: z.object({ hits: z.array(z.object({ _source: head })) }) });

/** The repositories that have a revision, by name. */
export async function liveHeads(server: SearchServer, signal?: AbortSignal): Promise<LiveHead[]> {
  const heads: RepositoryHead[] = [];
  for (let isFull = true; isFull; ) {
    const body = { size: PAGE, sort: ["name"], search_after: [heads.at(-1)?.name ?? ""] };
    const reply = await search(server, server.heads, { body, answer: page, signal }).catch((error) => {
      if (!(error instanceof SearchServerError && error.type === "index_not_found_exception")) throw error;
    });
    heads.push(...(reply?.hits.hits ?? []).map(({ _source }) => _source));
    isFull = reply?.hits.hits.length === PAGE;
  }
  return heads.filter(isLive);
}
