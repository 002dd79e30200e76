import type { Context } from "hono";
import { MAX_REQUEST_BYTES } from "../base/limits.ts";
import { refuse } from "./failure.ts";

export const MAX_PENDING_REQUESTS = 128;
const MAX_PENDING_BYTES = 4 * MAX_REQUEST_BYTES;

/** Bounds the requests that are arriving, waiting or running, by their number and by their bytes. */
export class Admission {
  private requests = 0;
  private bytes = 0;

  /** Reads the body and hands it to `work`, if there is room. */
  async admit(context: Context, work: (body: Uint8Array) => Promise<Response>): Promise<Response> {
    if (Number(context.req.header("content-length")) > MAX_REQUEST_BYTES) return tooLarge(context);
    if (this.requests >= MAX_PENDING_REQUESTS) return busy(context);
    const chunks: Uint8Array[] = [];
    let size = 0;
    this.requests++;
    try {
      // Cancelling the stream would close the connection before the refusal is sent.
      for await (const chunk of context.req.raw.body?.values({ preventCancel: true }) ?? []) {
        size += chunk.length;
        this.bytes += chunk.length;
        if (size > MAX_REQUEST_BYTES) return tooLarge(context);
        if (this.bytes > MAX_PENDING_BYTES) return busy(context);
        chunks.push(chunk);
      }
      return await work(Buffer.concat(chunks.splice(0)));
    } finally {
      this.requests--;
      this.bytes -= size;
    }
  }
}

function tooLarge(context: Context): Response {
  const limit = `${MAX_REQUEST_BYTES / 2 ** 20} MB`;
  return refuse(context, "too-large", `The request is larger than ${limit}. Keep the part around the failure.`);
}

function busy(context: Context): Response {
  context.header("retry-after", "1");
  return refuse(context, "busy", "Too many requests are waiting. Try again in a moment.");
}
