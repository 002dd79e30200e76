import { WherefixError } from "../../base/errors.ts";
import { fetchWithRetries, type RetryPolicy } from "../../base/http.ts";

export function hubAddress(): string {
  const address = process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
  if (/^https?:\/\/[^@]+$/i.test(address) && URL.canParse(address)) return address.replace(/\/$/, "");
  throw new WherefixError("invalid-option", "HF_ENDPOINT is not a plain http or https URL. Correct it, or unset it.");
}

/** The hub gives the seconds left of a rate limit in its `RateLimit` header. */
function askedWait({ status, headers }: Response): number | undefined {
  const seconds = status === 429 ? /\bt=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] : undefined;
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

/** `HF_TOKEN` goes to the hub alone: `fetch` drops it when a redirect leads elsewhere. */
export async function askHub(
  url: string | URL,
  init: RequestInit & { readonly headers?: Record<string, string> },
  policy: RetryPolicy = {},
): Promise<Response> {
  if (/^(?:1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? "")) {
    const message =
      "A file of the hub is not in the cache, and HF_HUB_OFFLINE forbids a download. Unset it, or give a path.";
    throw new WherefixError("network-failed", message);
  }
  const token = new URL(url).origin === new URL(hubAddress()).origin && process.env.HF_TOKEN?.trim();
  // Compression would change a file's tag and its offsets.
  const headers = {
    ...init.headers,
    "accept-encoding": "identity",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await fetchWithRetries(url, { ...init, headers }, { ...policy, askedWait });
  if (response.status !== 429) return response;
  response.body?.cancel().catch(() => {});
  const advice = `Try again in a few minutes${token ? "" : ", or set HF_TOKEN"}.`;
  throw new WherefixError("network-failed", `The hub's rate limit is used up. ${advice}`);
}
