import * as z from "zod/mini";
import { quietly, WherefixError } from "../base/errors.ts";
import { fetchWithRetries } from "../base/http.ts";
import { excerpt } from "../text/lines.ts";
import { withinLimits } from "./reply-limits.ts";

/** A server that runs a model. */
export interface Endpoint {
  /** Its base, such as `http://localhost:8080/v1`. */
  readonly url: string;
  /** The environment variable that may hold its key. */
  readonly keyVariable: string;
  /** For a whole reply, with its retries. */
  readonly timeoutSeconds: number;
}

/** A request that the server understood and turned down. */
export class EndpointError extends WherefixError {
  readonly status: number;
  /** What the server said, without the key. */
  readonly detail: string;

  constructor(endpoint: Endpoint, status: number, said: string) {
    // A server may quote the key that it rejects, whole or in part.
    const isAboutKey = [401, 403].includes(status);
    const key = keyOf(endpoint);
    const detail = isAboutKey ? "" : key ? said.replaceAll(key, "***") : said;
    const advice = isAboutKey ? `Check ${endpoint.keyVariable}.` : "Check the address, the model and the server's log.";
    const { host } = new URL(endpoint.url);
    super("network-failed", `${host} answered ${status}${detail && ` (${excerpt(detail, 200)})`}. ${advice}`);
    this.status = status;
    this.detail = detail;
  }

  get isTooLong(): boolean {
    const aboutLength =
      /context.(length|size|window|limit)|too (long|large)|maximum (input )?length|(many|max\w*) (number of )?(input )?tokens/i;
    return this.status === 413 || ([400, 422, 500].includes(this.status) && aboutLength.test(this.detail));
  }
}

export function keyOf({ keyVariable }: Pick<Endpoint, "keyVariable">): string | undefined {
  const key = process.env[keyVariable]?.trim() || undefined;
  if (!key || /^[ -~]+$/.test(key)) return key;
  throw new WherefixError("invalid-option", `${keyVariable} has characters that no key has. Set it again.`);
}

/** The address of one of an endpoint's routes. A bare host gets `/v1`, and a full address stays as it is. */
export function routeOf({ url }: Pick<Endpoint, "url">, route: string): URL {
  const address = new URL(url);
  const base = address.pathname.replace(/\/$/, "") || "/v1";
  address.pathname = base.endsWith(`/${route}`) ? base : `${base}/${route}`;
  return address;
}

/** The key as servers with OpenAI's API take it. Azure's deployments take a key and a token by different headers. */
export function keyHeaders(endpoint: Endpoint): Record<string, string> {
  const key = keyOf(endpoint);
  const isAzure = new URL(endpoint.url).pathname.includes("/openai/deployments/");
  return key ? { authorization: `Bearer ${key}`, ...(isAzure && { "api-key": key }) } : {};
}

/**
 * A `fetch` that gives a whole, successful reply or throws. It retries, and bounds the reply's time and size. Redirects
 * are refused: code goes only where the user said.
 */
export function fetchFrom(endpoint: Endpoint): (url: string | URL | Request, init?: RequestInit) => Promise<Response> {
  const { timeoutSeconds: seconds } = endpoint;
  return (url, init) =>
    withinLimits({ sender: new URL(endpoint.url).host, seconds, signal: init?.signal }, async ({ signal, read }) => {
      let refusal: EndpointError | undefined;
      const settle = async (response: Response) => {
        const text = response.body ? await read(response.body) : "";
        const { status, message, waitSeconds } = outcomeOf(response, text);
        refusal = status === 200 ? undefined : new EndpointError(endpoint, status, message);
        const headers = new Headers(response.headers);
        if (waitSeconds !== undefined) headers.set("retry-after", String(waitSeconds));
        // llama.cpp says "too large" with a status that would be retried.
        return new Response(refusal ? null : text, { status: refusal?.isTooLong ? 413 : status, headers });
      };
      const policy = { timeoutMs: seconds * 1000, retries: 2, settle };
      const response = await fetchWithRetries(String(url), { ...init, redirect: "manual", signal }, policy);
      if (refusal) throw refusal;
      return response;
    });
}

/** Posts JSON to a server with OpenAI's API, and gives the checked answer. */
export async function post<T extends z.ZodMiniType>(
  endpoint: Endpoint,
  route: string,
  { body, answer, signal }: { body: unknown; answer: T; signal?: AbortSignal },
): Promise<z.output<T>> {
  const headers = { "content-type": "application/json", ...keyHeaders(endpoint) };
  const json = JSON.stringify(body, (_, value) => (typeof value === "string" ? wellFormed(value) : value));
  const response = await fetchFrom(endpoint)(routeOf(endpoint, route), { method: "POST", headers, body: json, signal });
  const { data } = answer.safeParse(await response.json().catch(() => undefined));
  if (data) return data;
  throw new EndpointError(endpoint, response.status, "not in OpenAI's format");
}

/** A text that was cut may end in half a character, which strict servers reject. */
export function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

const problem = z.object({
  message: z.string(),
  code: z.catch(z.optional(z.int().check(z.gte(400), z.lte(599))), undefined),
  details: z.catch(z.array(z.object({ retryDelay: z.optional(z.string()) })), []),
});
const failure = z.object({ error: z.union([z.string(), problem]) });
/** OpenRouter reports an error that came after the headers in the reply's place. */
const failedChoice = z.object({ choices: z.tuple([failure], z.unknown()) });

/** How a request ended. Status 200 may carry an error (OpenRouter), and a body the pause before a retry (Gemini). */
function outcomeOf({ ok, status }: Response, text: string): { status: number; message: string; waitSeconds?: number } {
  // Gemini wraps an error in an array.
  const [body] = [quietly(() => JSON.parse(text))].flat();
  const said = (failedChoice.safeParse(body).data?.choices[0] ?? failure.safeParse(body).data)?.error;
  if (ok && !said) return { status: 200, message: "" };
  const error = problem.safeParse(typeof said === "string" ? { message: said } : (said ?? body)).data;
  const delay = error?.details.find(({ retryDelay }) => retryDelay)?.retryDelay;
  return {
    status: ok ? (error?.code ?? 502) : status,
    message: error?.message ?? "",
    waitSeconds: delay === undefined ? undefined : Number.parseFloat(delay),
  };
}
