import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { hashText } from "../text/hash.ts";
import { unpack } from "./layout.ts";
import { retrying } from "./retry.ts";
import { describeFailure, failure, isIncomplete, type SearchServer, shards } from "./server.ts";

/** The servers' default for `index.max_terms_count`. */
const MAX_TERMS = 65_536;

/** A filter for the documents whose `field` is one of `values`, however many. */
export function anyOf(field: string, values: readonly string[]): object {
  const should = [];
  for (let at = 0; at === 0 || at < values.length; at += MAX_TERMS) {
    should.push({ terms: { [field]: values.slice(at, at + MAX_TERMS) } });
  }
  return { bool: { should } };
}

/** The part of a search's body that asks for nothing of a hit but these fields. */
export const onlyFields = (...fields: string[]) => ({ stored_fields: "_none_", docvalue_fields: fields });

interface Search<T> {
  readonly body: object;
  /** Describes what is wanted of the reply. */
  readonly answer: T;
  /** Whether the hits' scores matter. */
  readonly scored?: boolean;
  readonly signal?: AbortSignal;
}

/**
 * A shard scores with its own term statistics, unless those of all are gathered first. Replicas merge deleted
 * documents away at different times, so their statistics differ too: one query keeps to the same replicas.
 */
const scoringAlike = (body: object) => `&search_type=dfs_query_then_fetch&preference=${hashText(JSON.stringify(body))}`;

const outcome = z.looseObject({ timed_out: z.boolean(), _shards: shards });

/** One search, answered by every shard in full. */
export async function search<T extends z.ZodMiniType>(
  server: SearchServer,
  index: string,
  { body, answer, scored, signal }: Search<T>,
): Promise<z.output<T>> {
  const path = `${index}/_search?allow_partial_search_results=false${scored ? scoringAlike(body) : ""}`;
  async function attempt() {
    const reply = await server.request("POST", path, {
      body: { track_total_hits: false, timeout: `${server.timeoutMs}ms`, ...body },
      answer: outcome,
      signal,
    });
    // Shards that were skipped because nothing in them can match are among the successful.
    const { total, successful, failed, failures } = reply._shards;
    if (successful === total && failed === 0) return reply;
    const why = failures?.[0] ? ` (${describeFailure(failures[0].reason)})` : "";
    throw server.incomplete(`searched only ${Math.min(successful, total - failed)} of ${total} shards${why}`);
  }
  const reply = await retrying(attempt, { mayPass: isIncomplete, signal });
  if (reply.timed_out) throw server.incomplete("ran out of time for the search");
  const parsed = answer.safeParse(reply);
  if (parsed.success) return parsed.data;
  throw server.incomplete("left out a part of a search's answer");
}

/** How many documents a search with `track_total_hits` found. */
export const total = z.object({ value: z.int() });

export async function countDocuments(server: SearchServer, query: object, signal?: AbortSignal): Promise<number> {
  const answer = z.object({ hits: z.object({ total }) });
  const body = { size: 0, track_total_hits: true, query };
  return (await search(server, server.documents, { body, answer, signal })).hits.total.value;
}

interface Fetched<T> {
  readonly _source?: T;
  readonly _seq_no?: number;
  readonly _primary_term?: number;
}

/** The documents with these ids, in their order. One that does not exist has no `_source`. */
export function fetchDocuments<T>(
  server: SearchServer,
  index: string,
  { ids, source, signal }: { ids: readonly string[]; source: z.ZodMiniType<T>; signal?: AbortSignal },
): Promise<Fetched<T>[]> {
  const version = { _seq_no: z.optional(z.int()), _primary_term: z.optional(z.int()) };
  const document = z.object({ _source: z.optional(source), ...version, error: z.optional(failure) });
  const answer = z.object({ docs: z.array(document) });
  async function attempt() {
    const { docs } = await server.request("POST", `${index}/_mget`, { body: { ids }, answer, signal });
    const error = docs.find(({ error }) => error && error.type !== "index_not_found_exception")?.error;
    // Rights to an index are checked per document, under a status of 200.
    if (error?.type === "security_exception") throw server.refusal(403, error);
    if (error) throw server.incomplete(`could not read a document (${describeFailure(error)})`);
    if (docs.length !== ids.length) throw server.incomplete("did not answer for every document");
    return docs;
  }
  return retrying(attempt, { mayPass: isIncomplete, signal });
}

/** A listed document was not found: its revision was replaced during the query, a replica lags, or it is lost. */
export class MissingDocument extends WherefixError {
  constructor(server: SearchServer, repository = "this repository") {
    super("network-failed", `${server.host} has lost documents of ${repository}. Run wherefix index on it again.`);
  }
}

export const isMissing = (error: unknown): error is MissingDocument => error instanceof MissingDocument;

/** What the documents with these keys hold, in their order. */
export async function readContents<T>(
  server: SearchServer,
  keys: readonly string[],
  signal?: AbortSignal,
): Promise<T[]> {
  if (keys.length === 0) return [];
  const source = z.object({ content: z.string() });
  return (await fetchDocuments(server, server.documents, { ids: keys, source, signal })).map(({ _source }) => {
    if (_source) return unpack<T>(_source.content);
    throw new MissingDocument(server);
  });
}
