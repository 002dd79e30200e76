import { setTimeout as sleep } from "node:timers/promises";
import { WherefixError } from "./errors.ts";

export interface RetryPolicy {
  /** How long one attempt waits for the headers, and then for each further piece of the body. */
  readonly timeoutMs?: number;
  /** Attempts after the first. */
  readonly retries?: number;
  /** For a request that must not take effect twice: it is repeated only after a refusal that `askedWait` knows. */
  readonly atMostOnce?: boolean;
  /** The first pause, which then doubles, where the server names none. */
  readonly backoffMs?: number;
  /** A response that asks for a longer pause is returned instead of awaited. */
  readonly maxWaitMs?: number;
  /** A service's own way to ask for a pause, in milliseconds; `undefined` leaves it to the status. */
  readonly askedWait?: (response: Response) => number | undefined | Promise<number | undefined>;
  /** Reads a response as a part of its attempt, and gives one with the status and headers that it should have had. */
  readonly settle?: (response: Response) => Promise<Response>;
}

const TRANSIENT_STATUSES = new Set([408, 429, 500, 502, 503, 504, 529]);

/** The pause that a `Retry-After` header asks for, in milliseconds. */
export function retryAfter(response: Response): number | undefined {
  const value = response.headers.get("retry-after");
  if (!value) return undefined;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/**
 * `fetch` with a time-out and retries. The last response is returned whatever its status. No response at all, or a
 * body that breaks off, is a "network-failed" error that names the host and nothing else of the request. The
 * libraries for this time only the headers, and know neither GitHub's nor the hub's way to ask for a pause.
 */
export async function fetchWithRetries(
  url: string | URL,
  init: RequestInit = {},
  policy: RetryPolicy = {},
): Promise<Response> {
  const { timeoutMs = 30_000, retries = 3, backoffMs = 500, maxWaitMs = 60_000, atMostOnce = false } = policy;
  for (let attempt = 0; ; attempt++) {
    let wait = backoffMs * 2 ** attempt;
    try {
      const received = await fetchOnce(new URL(url), init, timeoutMs);
      const response = (await policy.settle?.(received)) ?? received;
      if (response.ok || attempt >= retries) return response;
      const asked = await policy.askedWait?.(response);
      if (asked === undefined && (atMostOnce || !TRANSIENT_STATUSES.has(response.status))) return response;
      wait = asked ?? retryAfter(response) ?? wait;
      if (wait > maxWaitMs) return response;
      response.body?.cancel().catch(() => {});
    } catch (error) {
      if (!(error instanceof WherefixError) || atMostOnce || attempt >= retries) throw error;
    }
    await sleep(wait, undefined, { signal: init.signal ?? undefined }).catch(() => init.signal?.throwIfAborted());
  }
}

async function fetchOnce(url: URL, init: RequestInit, timeoutMs: number): Promise<Response> {
  const timeout = new AbortController();
  const signal = init.signal ? AbortSignal.any([init.signal, timeout.signal]) : timeout.signal;

  async function inTime<T>(step: Promise<T>): Promise<T> {
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      return await step;
    } catch (error) {
      init.signal?.throwIfAborted();
      // Only the code is kept, because the messages of fetch quote the URL and invalid headers, keys included.
      const code = (error as { cause?: { code?: string } }).cause?.code ?? "request failed";
      const reason = timeout.signal.aborted ? `silent for ${timeoutMs / 1000} s` : code;
      throw new WherefixError(
        "network-failed",
        `No answer from ${url.host} (${reason}). Check the address and the network.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  const response = await inTime(fetch(url, { ...init, signal }));
  const reader = response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await inTime(reader.read());
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
  return Object.defineProperty(new Response(body, response), "url", { value: response.url });
}
