import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { fetchWithRetries } from "../base/http.ts";
import { excerpt } from "../text/lines.ts";

/** A server that speaks OpenAI's API. */
export interface Endpoint {
  /** Its base, such as `http://localhost:8080/v1`. */
  readonly url: string;
  /** The environment variable that may hold its key. */
  readonly keyVariable: string;
  readonly timeoutSeconds: number;
}

/** A request that the server understood and turned down. */
export class EndpointError extends WherefixError {
  readonly status: number;
  /** What the server said, without the key. */
  readonly detail: string;

  constructor(host: string, status: number, detail: string, advice: string) {
    super("network-failed", `${host} answered ${status}${detail && ` (${excerpt(detail, 200)})`}. ${advice}`);
    this.status = status;
    this.detail = detail;
  }

  get isTooLong(): boolean {
    const aboutLength = /context|too (long|large)|maximum (input )?length|(many|max\w*) (input )?tokens/i;
    return this.status === 413 || ([400, 422, 500].includes(this.status) && aboutLength.test(this.detail));
  }
}

const message = z.object({ message: z.string() });
const errorBody = z.union([z.object({ error: z.union([z.string(), message]) }), message]);

/** The address of one of an endpoint's routes. A bare host gets `/v1`, and a full address stays as it is. */
export function routeOf({ url }: Pick<Endpoint, "url">, route: string): URL {
  const address = new URL(url);
  const base = address.pathname.replace(/\/$/, "") || "/v1";
  address.pathname = base.endsWith(`/${route}`) ? base : `${base}/${route}`;
  return address;
}

/** Posts JSON, with retries, and gives the checked answer. Redirects are refused: code goes only where the user said. */
export async function post<T extends z.ZodMiniType>(
  endpoint: Endpoint,
  route: string,
  { body, answer, signal }: { body: unknown; answer: T; signal?: AbortSignal },
): Promise<z.output<T>> {
  const url = routeOf(endpoint, route);
  const key = process.env[endpoint.keyVariable]?.trim();
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  // A text that was cut may end in half a character, which strict servers reject.
  const json = JSON.stringify(body, (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value));
  const response = await fetchWithRetries(
    url,
    { method: "POST", headers, body: json, redirect: "manual", signal },
    { timeoutMs: endpoint.timeoutSeconds * 1000, retries: 2 },
  );
  const content = parseJson(await response.text());
  const { data } = answer.safeParse(content);
  if (response.ok && data) return data;
  // A server may quote the key that it rejects, whole or in part.
  const isAboutKey = [401, 403].includes(response.status);
  const detail = isAboutKey ? "" : detailOf(content) || (response.ok ? "not in OpenAI's format" : "");
  const advice = isAboutKey ? `Check ${endpoint.keyVariable}.` : "Check the address, the model and the server's log.";
  throw new EndpointError(url.host, response.status, key ? detail.replaceAll(key, "***") : detail, advice);
}

function detailOf(content: unknown): string {
  const { data } = errorBody.safeParse(content);
  const error = data && "error" in data ? data.error : data;
  return typeof error === "string" ? error : (error?.message ?? "");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
