import { WherefixError } from "../base/errors.ts";

/** Room for a batch of the longest embeddings. A model's text is far shorter. */
const MAX_REPLY_BYTES = 16 * 2 ** 20;

export interface ReplyLimits {
  /** Aborted when the caller cancels, the time is over, or a reply grows too large. */
  readonly signal: AbortSignal;
  read(body: AsyncIterable<Uint8Array>): Promise<string>;
}

/** Runs one exchange with a model within `seconds` in all, however slowly or endlessly `sender` answers. */
export async function withinLimits<T>(
  { sender, seconds, signal: given }: { sender: string; seconds: number; signal?: AbortSignal | null },
  exchange: (limits: ReplyLimits) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const signal = given ? AbortSignal.any([given, limit.signal]) : limit.signal;
  const stop = (problem: string) => limit.abort(new WherefixError("network-failed", `${sender} ${problem}`));
  const timer = setTimeout(stop, seconds * 1000, `gave no whole reply in ${seconds} s. Try again, or a quicker model.`);

  async function read(body: AsyncIterable<Uint8Array>): Promise<string> {
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const piece of body) {
      size += piece.length;
      if (size > MAX_REPLY_BYTES) stop(`sent a reply of over ${MAX_REPLY_BYTES / 2 ** 20} MB. Check the model.`);
      signal.throwIfAborted();
      pieces.push(piece);
    }
    return new TextDecoder().decode(Buffer.concat(pieces));
  }

  try {
    return await exchange({ signal, read });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
