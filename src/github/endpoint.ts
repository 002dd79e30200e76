import { WherefixError } from "../base/errors.ts";

export interface GitHubEndpoint {
  readonly apiUrl: string;
  readonly token?: string;
}

const PUBLIC_HOST = "github.com";

/** The API that the environment names, which alone is sent `GITHUB_TOKEN`. */
export function configuredEndpoint(env: NodeJS.ProcessEnv = process.env): GitHubEndpoint {
  const apiUrl = urlIn(env, "GITHUB_API_URL")?.href ?? apiOf(serverIn(env));
  return { apiUrl, token: env.GITHUB_TOKEN?.trim() || undefined };
}

/** The API behind the web site at `host`. A host that the user has not configured is never contacted. */
export function endpointFor(host: string, env: NodeJS.ProcessEnv = process.env): GitHubEndpoint {
  const configured = configuredEndpoint(env);
  if (host === serverIn(env).host || host === new URL(configured.apiUrl).host.replace(/^api\./, "")) return configured;
  if (host === PUBLIC_HOST) return { apiUrl: apiOf(serverIn({})) };
  const message = `${host} is not a known GitHub server. Set GITHUB_SERVER_URL if it is one, or pass the issue's text.`;
  throw new WherefixError("invalid-report", message);
}

function serverIn(env: NodeJS.ProcessEnv): URL {
  return urlIn(env, "GITHUB_SERVER_URL") ?? new URL(`https://${PUBLIC_HOST}`);
}

/** Sites that GitHub hosts have their API on a subdomain; Enterprise Server has it under a path. */
function apiOf({ host, origin }: URL): string {
  return host === PUBLIC_HOST || host.endsWith(".ghe.com") ? `https://api.${host}` : `${origin}/api/v3`;
}

function urlIn(env: NodeJS.ProcessEnv, name: string): URL | undefined {
  const value = env[name]?.trim();
  if (!value) return undefined;
  if (/^https?:\/\/[^@]+$/i.test(value) && URL.canParse(value)) return new URL(value);
  throw new WherefixError("invalid-option", `${name} is not a plain http or https URL. Correct it, or unset it.`);
}
