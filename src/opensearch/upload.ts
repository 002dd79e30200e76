import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { type FileFields, pack, uploadOf } from "./layout.ts";
import { describeFailure, failure, type SearchServer, SearchServerError, shards } from "./server.ts";

const BATCH_CHARACTERS = 4_000_000;
const RETRIES = 7;
const FIRST_PAUSE_MS = 250;
/** A full queue, or a shard that is moving. */
const BUSY_STATUSES = [429, 503];

const outcomes = z.object({
  items: z.array(z.object({ index: z.object({ status: z.int(), error: z.optional(failure) }) })),
});

interface Item {
  /** Names it in an error. */
  readonly label: string;
  readonly lines: string;
}

/** Makes searches find all that the server has stored. */
export async function refresh(server: SearchServer, signal?: AbortSignal): Promise<void> {
  const answer = z.object({ _shards: shards });
  const { _shards } = await server.request("POST", `${server.documents}/_refresh`, { answer, signal });
  if (_shards.failed > 0) throw server.incomplete(`could not refresh ${_shards.failed} of ${_shards.total} shards`);
}

/** Sends the documents of one generation in bulk. No reader sees them before a head lists them. */
export class Upload {
  sentBytes = 0;
  private readonly server: SearchServer;
  private readonly name: string;
  private readonly generation: number;
  private readonly signal: AbortSignal | undefined;
  private batch: Item[] = [];
  private characters = 0;

  constructor(server: SearchServer, name: string, generation: number, signal?: AbortSignal) {
    this.server = server;
    this.name = name;
    this.generation = generation;
    this.signal = signal;
  }

  /** Returns the document's key. Since that holds the generation, a deleted document is never wanted again. */
  async add(label: string, digest: string, content: unknown, fields?: FileFields | { about: string }): Promise<string> {
    const { name, generation } = this;
    const key = `${digest}.${generation}`;
    const document = { key, repository: name, generation, upload: uploadOf(name, generation), ...fields };
    const lines = `${JSON.stringify({ index: { _id: key } })}\n${JSON.stringify({ ...document, content: pack(content) })}\n`;
    this.batch.push({ label, lines });
    this.sentBytes += Buffer.byteLength(lines);
    this.characters += lines.length;
    if (this.characters >= BATCH_CHARACTERS) await this.flush();
    return key;
  }

  /** Resolves once all that was added can be found. */
  async finish(): Promise<void> {
    await this.flush();
    await refresh(this.server, this.signal);
  }

  private async flush(): Promise<void> {
    let items = this.batch;
    this.batch = [];
    this.characters = 0;
    for (let attempt = 0; items.length > 0; attempt++) {
      // Chance keeps machines that were turned away together from returning together.
      const pause = FIRST_PAUSE_MS * 2 ** (attempt - 1) * (0.5 + Math.random());
      if (attempt > 0) await sleep(pause, undefined, { signal: this.signal });
      items = await this.send(items, attempt < RETRIES);
    }
  }

  /** Returns the items to send again. */
  private async send(items: readonly Item[], mayRetry: boolean): Promise<Item[]> {
    const { server, signal } = this;
    const body = items.map(({ lines }) => lines).join("");
    const path = `${server.documents}/_bulk?filter_path=items.index.status,items.index.error`;
    const reply = await server.request("POST", path, { body, answer: outcomes, signal }).catch((error) => {
      if (!(error instanceof SearchServerError && error.status === 413)) throw error;
    });
    if (!reply) return this.sendHalves(items, mayRetry);
    if (reply.items.length !== items.length) throw server.incomplete("did not confirm every document");
    return items.filter(({ label }, at) => {
      const { status, error } = reply.items[at]!.index;
      if (status < 300) return false;
      // A full disk has the status of a full queue, but does not pass.
      if (mayRetry && BUSY_STATUSES.includes(status) && error?.type !== "cluster_block_exception") return true;
      throw server.incomplete(`did not store ${label} (${error ? describeFailure(error) : status})`);
    });
  }

  private async sendHalves(items: readonly Item[], mayRetry: boolean): Promise<Item[]> {
    if (items.length === 1) {
      const advice = "Raise the limit on the size of requests, in the server or its proxy.";
      throw new WherefixError("network-failed", `${this.server.host} finds ${items[0]!.label} too large. ${advice}`);
    }
    const half = items.length >> 1;
    return [...(await this.send(items.slice(0, half), mayRetry)), ...(await this.send(items.slice(half), mayRetry))];
  }
}

export const digestOfKey = (key: string) => key.slice(0, key.lastIndexOf("."));
