import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { retrying } from "./retry.ts";
import { describeFailure, failure, isIncomplete, type SearchServer, SearchServerError, shards } from "./server.ts";

/** About half a minute in all: a full queue takes longer to pass than a lost node. */
const RETRIES = 7;

/** One action of a bulk request. */
export interface BulkItem {
  /** With `label`, it names the item in an error. */
  readonly action: "store" | "delete";
  readonly label: string;
  readonly lines: string;
}

const outcome = z.object({ status: z.int(), error: z.optional(failure) });
const outcomes = z.object({ items: z.array(z.union([z.object({ index: outcome }), z.object({ delete: outcome })])) });
type Outcome = z.output<typeof outcome>;

/** A document that was gone already has the status 404, and no error. */
const isDone = ({ status, error }: Outcome) => status < 300 || (status === 404 && !error);

/** A full queue, a shard that is moving or a node that went away. A full disk has a full queue's status, but stays. */
const mayPass = ({ status, error }: Outcome) =>
  status >= 500 || (status === 429 && error?.type !== "cluster_block_exception");

/** Each item's outcome. A request that is too large is sent in halves. */
async function send(server: SearchServer, items: readonly BulkItem[], signal?: AbortSignal): Promise<Outcome[]> {
  const body = items.map(({ lines }) => lines).join("");
  const path = `${server.documents}/_bulk?filter_path=items.*.status,items.*.error`;
  try {
    const reply = await server.request("POST", path, { body, answer: outcomes, signal });
    if (reply.items.length !== items.length) throw server.incomplete("did not confirm every document");
    return reply.items.map((item) => ("index" in item ? item.index : item.delete));
  } catch (error) {
    if (!(error instanceof SearchServerError && error.status === 413)) throw error;
  }
  if (items.length === 1) {
    const advice = "Raise the limit on the size of requests, in the server or its proxy.";
    throw new WherefixError("network-failed", `${server.host} finds ${items[0]!.label} too large. ${advice}`);
  }
  const half = items.length >> 1;
  return [...(await send(server, items.slice(0, half), signal)), ...(await send(server, items.slice(half), signal))];
}

/** Resolves once the server has confirmed every item. */
export async function writeAll(server: SearchServer, items: readonly BulkItem[], signal?: AbortSignal): Promise<void> {
  let pending = items;
  async function attempt(): Promise<void> {
    const failed = (await send(server, pending, signal))
      .map((outcome, at) => ({ ...outcome, item: pending[at]! }))
      .filter((outcome) => !isDone(outcome));
    pending = failed.map(({ item }) => item);
    const worst = failed.find((outcome) => !mayPass(outcome)) ?? failed[0];
    if (!worst) return;
    const { item, status, error } = worst;
    const what = `did not ${item.action} ${item.label} (${error ? describeFailure(error) : status})`;
    if (mayPass(worst)) throw server.incomplete(what);
    throw new WherefixError("network-failed", `${server.host} ${what}. Check the cluster's health and log.`);
  }
  if (items.length > 0) await retrying(attempt, { mayPass: isIncomplete, retries: RETRIES, signal });
}

/** Makes searches find all that the server has stored. */
export function refresh(server: SearchServer, signal?: AbortSignal): Promise<void> {
  const answer = z.object({ _shards: shards });
  async function attempt(): Promise<void> {
    const { _shards } = await server.request("POST", `${server.documents}/_refresh`, { answer, signal });
    // A replica that has no node counts as neither successful nor failed, and no search reads it.
    if (_shards.failed > 0) throw server.incomplete(`could not refresh ${_shards.failed} of ${_shards.total} shards`);
  }
  return retrying(attempt, { mayPass: isIncomplete, signal });
}
