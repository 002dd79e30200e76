// OpenSearch or Elasticsearch as the index of many repositories: publishing to it, and retrieving from it.
import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { fetchWithRetries } from "../base/http.ts";
import { validate } from "../base/validate.ts";
import { endpointLike } from "../options/address.ts";
import { excerpt } from "../text/lines.ts";

/** Part of the indices' names. Raise it when the documents or the splitting of terms change. */
const LAYOUT_VERSION = 1;

const environment = z.object({
  WHEREFIX_SEARCH_INDEX: z._default(
    z.string().check(z.regex(/^[a-z\d][a-z\d_-]{0,99}$/, "Use lower-case letters, digits, - and _.")),
    "wherefix",
  ),
  WHEREFIX_SEARCH_TIMEOUT: z._default(z.coerce.number().check(z.positive(), z.lte(300)), 60),
  WHEREFIX_SEARCH_KEY: z.optional(z.string().check(z.regex(/^\s*[!-~]+\s*$/, "Give the encoded key."))),
  WHEREFIX_SEARCH_USER: z.optional(z.string()),
  WHEREFIX_SEARCH_PASSWORD: z._default(z.string(), ""),
});

const cause = z.object({ type: z.string(), reason: z.nullish(z.string()) });
/** How the server describes the failure of a request, or of one item in it. */
export const failure = z.extend(cause, { root_cause: z.optional(z.array(cause)) });

export function describeFailure(error: z.output<typeof failure>): string {
  const { type, reason } = error.root_cause?.[0] ?? error;
  return excerpt(reason ? `${type}: ${reason}` : type, 200);
}

/** What the answer to a request over several shards says of them. */
export const shards = z.object({
  total: z.int(),
  successful: z.int(),
  failed: z.int(),
  failures: z.optional(z.array(z.object({ reason: failure }))),
});

/** A request that the server turned down. */
export class SearchServerError extends WherefixError {
  readonly status: number;
  /** The server's name for the failure. */
  readonly type: string | undefined;

  constructor(message: string, status: number, type?: string) {
    super("network-failed", message);
    this.status = status;
    this.type = type;
  }
}

/** Something that the server left undone, although it answered. */
class IncompleteAnswer extends WherefixError {}

/** Whether some shards failed, which their replicas may make good. A status of 400 blames the request. */
export function isIncomplete(error: unknown): boolean {
  if (error instanceof SearchServerError)
    return error.type === "search_phase_execution_exception" && error.status > 400;
  return error instanceof IncompleteAnswer;
}

/** Reads the body as a part of the attempt, so that a node that dies in the middle of it is retried too. */
async function received(response: Response): Promise<Response> {
  return new Response(response.body && (await response.arrayBuffer()), response);
}

interface Request<T> {
  /** A string goes as it is, as lines of JSON. */
  readonly body?: object | string;
  readonly answer: T;
  readonly signal?: AbortSignal;
}

/** An OpenSearch or Elasticsearch cluster. Only what their REST interfaces have in common is used. */
export class SearchServer {
  readonly url: string;
  readonly host: string;
  /** The index with one small document per repository, and the one with everything else. */
  readonly heads: string;
  readonly documents: string;
  readonly timeoutMs: number;
  readonly #authorization: string | undefined;

  constructor(url: string) {
    const { origin, pathname, host } = new URL(validate(endpointLike("http://localhost:9200"), url, "--search-url"));
    const given = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
    const variables = validate(environment, given, "The variable");
    const { WHEREFIX_SEARCH_KEY: key, WHEREFIX_SEARCH_USER: user, WHEREFIX_SEARCH_PASSWORD: password } = variables;
    this.url = origin + pathname.replace(/\/$/, "");
    this.host = host;
    this.heads = `${variables.WHEREFIX_SEARCH_INDEX}-${LAYOUT_VERSION}-repositories`;
    this.documents = `${variables.WHEREFIX_SEARCH_INDEX}-${LAYOUT_VERSION}-files`;
    this.timeoutMs = Math.ceil(variables.WHEREFIX_SEARCH_TIMEOUT * 1000);
    if (key) this.#authorization = `ApiKey ${key.trim()}`;
    else if (user) this.#authorization = `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
  }

  /** Every request here can be repeated without harm. Redirects are refused: code goes only where the user said. */
  async request<T extends z.ZodMiniType>(
    method: "GET" | "POST" | "PUT",
    path: string,
    { body, answer, signal }: Request<T>,
  ): Promise<z.output<T>> {
    const isLines = typeof body === "string";
    const headers = {
      ...(body && { "content-type": isLines ? "application/x-ndjson" : "application/json" }),
      ...(this.#authorization && { authorization: this.#authorization }),
      // Contents are compressed already, and the server would spend most of a query's time on trying again.
      "accept-encoding": "identity",
    };
    const response = await fetchWithRetries(
      `${this.url}/${path}`,
      { method, headers, body: isLines ? body : JSON.stringify(body), redirect: "manual", signal },
      { timeoutMs: this.timeoutMs, retries: isLines ? 6 : 2, settle: received },
    ).catch(explainCertificate);
    const content = await response.json().catch((error) => {
      if (!(error instanceof SyntaxError)) throw error;
    });
    const parsed = answer.safeParse(content);
    if (response.ok && parsed.success) return parsed.data;
    throw this.refusal(response.status, z.object({ error: failure }).safeParse(content).data?.error);
  }

  incomplete(what: string): WherefixError {
    return new IncompleteAnswer("network-failed", `${this.host} ${what}. Check the cluster's health, and try again.`);
  }

  refusal(status: number, error: z.output<typeof failure> | undefined): SearchServerError {
    const refusal = (message: string) => new SearchServerError(`${this.host} ${message}`, status, error?.type);
    // A server may quote the credentials that it rejects, so its words are left out.
    if (status === 401) {
      const variables = "WHEREFIX_SEARCH_KEY, or WHEREFIX_SEARCH_USER and WHEREFIX_SEARCH_PASSWORD";
      return refusal(
        this.#authorization ? `refused the login. Check ${variables}.` : `asks for a login. Set ${variables}.`,
      );
    }
    if (status === 403 && error?.type !== "cluster_block_exception") {
      return refusal(`denied access (403). Give this login rights to ${this.heads} and ${this.documents}.`);
    }
    if (error) return refusal(`answered ${status} (${describeFailure(error)}). Check the cluster's health and log.`);
    return refusal(
      status === 429 || status >= 500
        ? `answered ${status}. Check the cluster's health, and try again.`
        : `answered ${status}, but not as OpenSearch or Elasticsearch does. Check --search-url.`,
    );
  }
}

function explainCertificate(error: unknown): never {
  if (!(error instanceof WherefixError) || !/\((?:\w*SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET))/.test(error.message))
    throw error;
  const advice = "Its certificate is not trusted: set NODE_EXTRA_CA_CERTS to the file of your certificate authority.";
  throw new WherefixError("network-failed", `${error.message.split(". ")[0]}. ${advice}`);
}
