import type { Readable, Writable } from "node:stream";
import { deserialize, serialize } from "node:v8";
import { quietly } from "../base/errors.ts";

const LENGTH_BYTES = 4;

/** Carries messages, each after its length. V8's own format passes bytes as they are, where JSON would escape them. */
export class Channel<Sent, Received> {
  readonly #input: Readable;
  readonly #output: Writable;

  /** A socket twice, or the pipes between a new resident process and the client that started it. */
  constructor(input: Readable, output: Writable) {
    // The stream closes after an error, which is all that either end needs to know.
    this.#input = input.on("error", () => {});
    this.#output = output.on("error", () => {});
  }

  /** Resolves to whether the system took the message. */
  send(message: Sent): Promise<boolean> {
    const body = serialize(message);
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32LE(body.length);
    return new Promise((resolve) => this.#output.write(Buffer.concat([length, body]), (error) => resolve(!error)));
  }

  listen(onMessage: (message: Received) => void, onClose: () => void): void {
    let chunks: Buffer[] = [];
    let size = 0;
    const nextEnd = () => LENGTH_BYTES + Buffer.concat(chunks, LENGTH_BYTES).readUInt32LE();
    this.#input.on("close", onClose).on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      for (let end = nextEnd(); size >= end; end = nextEnd()) {
        const bytes = Buffer.concat(chunks);
        chunks = [bytes.subarray(end)];
        size -= end;
        const message = quietly(() => deserialize(bytes.subarray(LENGTH_BYTES, end)));
        if (!message) return this.close();
        onMessage(message);
      }
    });
  }

  close(): void {
    this.#input.destroy();
    this.#output.destroy();
  }
}
