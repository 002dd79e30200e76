import { type BulkItem, refresh, writeAll } from "./bulk.ts";
import { type FileFields, pack, uploadOf } from "./layout.ts";
import type { SearchServer } from "./server.ts";

const BATCH_CHARACTERS = 4_000_000;

/** Sends the documents of one generation in bulk. No reader sees them before a head lists them. */
export class Upload {
  sentBytes = 0;
  private readonly server: SearchServer;
  private readonly name: string;
  private readonly generation: number;
  private readonly signal: AbortSignal | undefined;
  private batch: BulkItem[] = [];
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
    this.batch.push({ action: "store", label, lines });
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
    const items = this.batch;
    this.batch = [];
    this.characters = 0;
    await writeAll(this.server, items, this.signal);
  }
}

export const digestOfKey = (key: string) => key.slice(0, key.lastIndexOf("."));
