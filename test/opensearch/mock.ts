import { text } from "node:stream/consumers";
import { serve } from "../support/server.ts";

export const WHOLE = { total: 3, successful: 3, skipped: 1, failed: 0 };

/** Enough of a search server for one small repository: it finds documents by their keys alone. */
export async function mockServer() {
  const documents = new Map();
  const heads = new Map();
  /** Each may spoil the replies of one endpoint, so many times. */
  const faults = [];

  const listedIn = (anyOf) => anyOf.bool.should.flatMap(({ terms }) => terms.key);

  function search(store, { query }) {
    if (store === heads) return { hits: [...heads.values()] };
    const keys = [...documents.keys()];
    if (!query.bool.must_not) return { total: { value: keys.filter((key) => listedIn(query).includes(key)).length } };
    const unlisted = keys.filter((key) => !listedIn(query.bool.must_not).includes(key));
    return { hits: unlisted.map((key) => ({ fields: { key: [key] } })) };
  }

  function bulk(lines) {
    const items = [];
    while (lines.length > 0) {
      const { index, delete: deletion } = lines.shift();
      if (index) documents.set(index._id, { _source: lines.shift() });
      items.push(
        index ? { index: { status: 201 } } : { delete: { status: documents.delete(deletion._id) ? 200 : 404 } },
      );
    }
    return items;
  }

  function replaceHead(head, parameters) {
    const current = heads.get(head.name)?._seq_no;
    if (parameters.get("if_seq_no") !== (current?.toString() ?? null)) {
      return { status: 409, error: { type: "version_conflict_engine_exception" } };
    }
    heads.set(head.name, { _source: head, _seq_no: (current ?? 0) + 1, _primary_term: 1 });
    return { result: "updated" };
  }

  function answer(store, endpoint, lines, parameters) {
    if (endpoint === "_bulk") return { items: bulk(lines) };
    if (endpoint === "_doc") return replaceHead(lines[0], parameters);
    if (endpoint === "_mget") return { docs: lines[0].ids.map((id) => store.get(id) ?? { found: false }) };
    if (endpoint === "_search") return { timed_out: false, _shards: WHOLE, hits: search(store, lines[0]) };
    return { acknowledged: true, _shards: WHOLE };
  }

  const searchUrl = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
    const [, index, endpoint] = pathname.split("/");
    const lines = (await text(request)).split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    const whole = answer(index!.endsWith("-files") ? documents : heads, endpoint, lines, searchParams);
    const fault = faults.find(({ at, times }) => times > 0 && pathname.includes(at));
    if (fault) fault.times--;
    const reply = fault ? fault.spoil(whole) : whole;
    if (reply) response.writeHead(reply.status ?? 200).end(JSON.stringify(reply));
    else response.write("{", () => response.destroy());
  });

  /** A `spoil` that returns nothing breaks the connection in the middle of the reply. */
  const fail = (at: string, spoil: (reply) => object | undefined, times = Infinity) =>
    faults.push({ at, spoil, times });
  return { searchUrl, documents, heads, fail };
}
