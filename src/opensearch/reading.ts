import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { unpack } from "./layout.ts";
import { describeFailure, failure, type SearchServer, shards } from "./server.ts";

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

const outcome = z.looseObject({ timed_out: z.boolean(), _shards: shards });

/** One search, answered by every shard in full. `answer` describes what is wanted of the reply. */
export async function search<T extends z.ZodMiniType>(
  server: SearchServer,
  index: string,
  { body, answer, signal }: { body: object; answer: T; signal?: AbortSignal },
): Promise<z.output<T>> {
  const reply = await server.request("POST", `${index}/_search?allow_partial_search_results=false`, {
    body: { track_total_hits: false, timeout: `${server.timeoutMs}ms`, ...body },
    answer: outcome,
    signal,
  });
  const { total, successful, failures } = reply._shards;
  if (reply.timed_out) throw server.incomplete("ran out of time for the search");
  if (successful < total) {
    const why = failures?.[0] ? ` (${describeFailure(failures[0].reason)})` : "";
    throw server.incomplete(`searched only ${successful} of ${total} shards${why}`);
  }
  return answer.parse(reply);
}

/** One document of a multi-get. */
export const fetched = <T extends z.ZodMiniType>(source: T) =>
  z.object({
    _source: z.optional(source),
    _seq_no: z.optional(z.int()),
    _primary_term: z.optional(z.int()),
    error: z.optional(failure),
  });

/** A listed document is gone, as happens when its revision is replaced during a query. */
export class MissingDocument extends WherefixError {
  constructor(server: SearchServer) {
    super("network-failed", `${server.host} has lost documents of this repository. Run wherefix index on it again.`);
  }
}

const contents = z.object({ docs: z.array(fetched(z.object({ content: z.string() }))) });

/** What the documents with these keys hold, in their order. */
export async function readContents<T>(
  server: SearchServer,
  keys: readonly string[],
  signal?: AbortSignal,
): Promise<T[]> {
  if (keys.length === 0) return [];
  const request = { body: { ids: keys }, answer: contents, signal };
  const { docs } = await server.request("POST", `${server.documents}/_mget`, request);
  return docs.map(({ _source, error }) => {
    if (_source) return unpack<T>(_source.content);
    if (!error || error.type === "index_not_found_exception") throw new MissingDocument(server);
    throw server.incomplete(`could not read a document (${describeFailure(error)})`);
  });
}
