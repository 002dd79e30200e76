// GitHub's API: issues to read, and comments to write.
import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { fetchWithRetries, type RetryPolicy, retryAfter } from "../base/http.ts";
import { configuredEndpoint, type GitHubEndpoint } from "./endpoint.ts";

export interface RequestOptions {
  readonly method?: "GET" | "POST" | "PATCH";
  /** Sent as JSON. */
  readonly body?: unknown;
  readonly signal?: AbortSignal;
}

export interface Page<T> {
  readonly items: T[];
  readonly next?: string;
}

export interface ClientPolicy extends RetryPolicy {
  /** Told of each rate limit, with the pause that GitHub asks for in milliseconds. */
  readonly onLimit?: (wait: number) => void;
}

/** What GitHub asks for after a secondary rate limit that names no time. */
const SECONDARY_LIMIT_WAIT_MS = 60_000;
const LARGEST_PAGE = "100";

/** GitHub's REST API. Paths start with `/`, and answers are checked against a schema. */
export class GitHubClient {
  readonly #api: string;
  readonly #token: string | undefined;
  readonly #policy: RetryPolicy;

  /** A long job passes a `maxWaitMs` of an hour to sit out the hourly limit. */
  constructor({ apiUrl, token }: GitHubEndpoint = configuredEndpoint(), { onLimit, ...policy }: ClientPolicy = {}) {
    this.#api = apiUrl.replace(/\/$/, "");
    this.#token = token;
    const askedWait = async (response: Response) => {
      const wait = await rateLimitWait(response);
      if (wait !== undefined) onLimit?.(wait);
      return wait;
    };
    this.#policy = { ...policy, askedWait };
  }

  async request<T>(path: string, schema: z.ZodMiniType<T>, options: RequestOptions = {}): Promise<T> {
    return parse(await this.#send(new URL(this.#api + path), options), schema);
  }

  /** What is no JSON, such as a job's log. */
  async text(path: string, signal?: AbortSignal): Promise<string> {
    return (await this.#send(new URL(this.#api + path), { signal })).text();
  }

  /** Every item of a list, fetched a page at a time as the caller goes on. */
  async *list<T>(path: string, item: z.ZodMiniType<T>, signal?: AbortSignal): AsyncGenerator<T> {
    const visited = new Set<string>();
    for (let next: string | undefined = path; next && !visited.has(next); ) {
      visited.add(next);
      const page: Page<T> = await this.page(next, item, signal);
      yield* page.items;
      next = page.next;
    }
  }

  /** One page of a list. `address` is the list's path, or an earlier page's `next`. */
  async page<T>(address: string, item: z.ZodMiniType<T>, signal?: AbortSignal): Promise<Page<T>> {
    const isFirst = address.startsWith("/");
    const url = new URL(isFirst ? this.#api + address : address);
    if (isFirst && !url.searchParams.has("per_page")) url.searchParams.set("per_page", LARGEST_PAGE);
    const response = await this.#send(url, { signal });
    const link = /<([^<>]+)>; *rel="next"/.exec(response.headers.get("link") ?? "")?.[1];
    const next = link && new URL(link, url).href;
    return { items: await parse(response, z.array(item)), next: next === url.href ? undefined : next };
  }

  async #send(url: URL, { method = "GET", body, signal }: RequestOptions): Promise<Response> {
    // The token must not follow a link elsewhere. On a redirect, fetch itself drops it.
    if (url.origin !== new URL(this.#api).origin) {
      throw new WherefixError("network-failed", `GitHub pointed to another host, ${url.host}. Check GITHUB_API_URL.`);
    }
    const headers = {
      accept: "application/vnd.github+json",
      "user-agent": "wherefix",
      "x-github-api-version": "2022-11-28",
      ...(this.#token && { authorization: `Bearer ${this.#token}` }),
      ...(body !== undefined && { "content-type": "application/json" }),
    };
    // A POST that seemed to fail may have taken effect, but not one that a rate limit refused.
    const policy = { ...this.#policy, atMostOnce: method === "POST" };
    const response = await fetchWithRetries(url, { method, headers, body: JSON.stringify(body), signal }, policy);
    if (response.ok) return response;
    const error = await this.#failure(response, url);
    response.body?.cancel().catch(() => {});
    throw error;
  }

  /** The server's own words are left out: they could hold the token, or anything else. */
  async #failure(response: Response, { host, pathname }: URL): Promise<WherefixError> {
    const { status } = response;
    const wait = await rateLimitWait(response);
    if (wait !== undefined) {
      const next = `Try again in ${Math.ceil(wait / 60_000)} min${this.#token ? "" : ", or set GITHUB_TOKEN"}.`;
      return new WherefixError("network-failed", `The rate limit of ${host} is used up. ${next}`);
    }
    const access = this.#token
      ? "Check that GITHUB_TOKEN is valid and has access."
      : "Set GITHUB_TOKEN if it is private.";
    if (status === 410) return new WherefixError("not-found", `${pathname} is gone from ${host}. Check the address.`);
    if (status === 404) return new WherefixError("not-found", `${host} has no ${pathname}. ${access}`);
    const next = status === 401 || status === 403 ? access : status < 500 ? "Check the request." : "Try again later.";
    return new WherefixError("network-failed", `${host} answered ${status} for ${pathname}. ${next}`);
  }
}

/** A 403 is either a rate limit or a refusal. */
async function rateLimitWait(response: Response): Promise<number | undefined> {
  const { status, headers } = response;
  if (status !== 403 && status !== 429) return undefined;
  const asked = retryAfter(response);
  if (asked !== undefined) return asked;
  const reset = Number(headers.get("x-ratelimit-reset"));
  if (headers.get("x-ratelimit-remaining") === "0" && reset > 0) {
    // The server's clock sets the time, and ours may differ.
    const now = Date.parse(headers.get("date") ?? "") || Date.now();
    return Math.max(0, reset * 1000 - now);
  }
  return status === 429 || /rate limit/i.test(await response.clone().text()) ? SECONDARY_LIMIT_WAIT_MS : undefined;
}

async function parse<T>(response: Response, schema: z.ZodMiniType<T>): Promise<T> {
  const text = await response.text();
  try {
    return schema.parse(text === "" ? undefined : JSON.parse(text));
  } catch {
    const message = `${new URL(response.url).host} did not answer as GitHub's API does. Check GITHUB_API_URL.`;
    throw new WherefixError("network-failed", message);
  }
}
