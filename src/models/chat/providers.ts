import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import { WherefixError } from "../../base/errors.ts";
import { isEndpoint } from "../../options/address.ts";
import type { ProviderName } from "../../options/llm.ts";
import { type Endpoint, fetchFrom, keyHeaders, keyOf, routeOf } from "../endpoint.ts";

interface Connection {
  readonly baseURL: string;
  readonly apiKey?: string;
  readonly fetch: ReturnType<typeof fetchFrom>;
}

interface Provider {
  /** The variables that may hold its key. The first that is set counts. */
  readonly keyVariables: readonly [string, ...string[]];
  readonly isKeyOptional?: boolean;
  /** The variable that its own tools read its address from. */
  readonly urlVariable?: string;
  /** Its usual address. It has none if that depends on the account. */
  usualUrl?(): string;
  /** What a bare host gets. */
  readonly basePath: string;
  /** Each provider's code is loaded only when it is asked for. */
  load(model: string, connection: Connection): Promise<LanguageModelV3>;
}

const OPENAI_HOST = "https://api.openai.com";

const PROVIDER_TABLE: Record<ProviderName, Provider> = {
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    usualUrl: () => "https://api.anthropic.com",
    basePath: "/v1",
    load: async (model, connection) => (await import("@ai-sdk/anthropic")).createAnthropic(connection)(model),
  },
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    usualUrl: () => OPENAI_HOST,
    basePath: "/v1",
    async load(model, connection) {
      const openai = (await import("@ai-sdk/openai")).createOpenAI(connection);
      // Some of OpenAI's models have only the Responses API, and most other servers only the Chat API.
      return new URL(connection.baseURL).origin === OPENAI_HOST ? openai.responses(model) : openai.chat(model);
    },
  },
  google: {
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    usualUrl: () => "https://generativelanguage.googleapis.com",
    basePath: "/v1beta",
    load: async (model, connection) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(model),
  },
  azure: {
    keyVariables: ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY"],
    urlVariable: "AZURE_OPENAI_ENDPOINT",
    basePath: "/openai/v1",
    load: async (model, connection) => (await import("@ai-sdk/azure")).createAzure(connection).chat(model),
  },
  bedrock: {
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK", "AWS_SECRET_ACCESS_KEY"],
    urlVariable: "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
    usualUrl: () => `https://bedrock-runtime.${awsRegion()}.amazonaws.com`,
    basePath: "",
    async load(model, { baseURL, fetch }) {
      if (!process.env.AWS_BEARER_TOKEN_BEDROCK && !process.env.AWS_ACCESS_KEY_ID) {
        throw new WherefixError("invalid-option", "AWS_SECRET_ACCESS_KEY needs AWS_ACCESS_KEY_ID. Set both.");
      }
      // It reads either kind of key itself.
      const { createAmazonBedrock } = await import("@ai-sdk/amazon-bedrock");
      return createAmazonBedrock({ baseURL, fetch, region: awsRegion() })(model);
    },
  },
  openrouter: {
    keyVariables: ["OPENROUTER_API_KEY"],
    usualUrl: () => "https://openrouter.ai",
    basePath: "/api/v1",
    async load(model, connection) {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ name: "openrouter", ...connection })(model);
    },
  },
  ollama: {
    keyVariables: ["OLLAMA_API_KEY"],
    isKeyOptional: true,
    urlVariable: "OLLAMA_HOST",
    usualUrl: () => "http://127.0.0.1:11434",
    basePath: "/api",
    async load(model, { apiKey, ...connection }) {
      const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
      return (await import("ollama-ai-provider-v2")).createOllama({ ...connection, headers })(model);
    },
  },
};

function awsRegion(): string {
  return process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || "us-east-1";
}

/** A model on a server, ready to be called. */
export interface Hosted {
  readonly endpoint: Endpoint;
  readonly model: LanguageModelV3;
  readonly providerOptions?: SharedV3ProviderOptions;
}

export interface HostOptions {
  /** In place of the provider's own. */
  readonly url?: string;
  readonly context: number;
  readonly timeoutSeconds: number;
}

export async function fromProvider(name: ProviderName, model: string, options: HostOptions): Promise<Hosted> {
  const provider = PROVIDER_TABLE[name];
  const { keyVariables } = provider;
  const keyVariable = keyVariables.find((keyVariable) => keyOf({ keyVariable })) ?? keyVariables[0];
  const apiKey = keyOf({ keyVariable });
  if (!apiKey && !provider.isKeyOptional) {
    throw new WherefixError("invalid-option", `--llm ${name} needs a key. Set ${keyVariables.join(" or ")}.`);
  }
  const address = new URL(options.url ?? addressOf(name));
  const baseURL = address.origin + (address.pathname.replace(/\/$/, "") || provider.basePath);
  const endpoint = { url: baseURL, keyVariable, timeoutSeconds: options.timeoutSeconds };
  return {
    endpoint,
    model: await provider.load(model, { baseURL, apiKey, fetch: fetchFrom(endpoint) }),
    providerOptions: {
      // Left to itself, Ollama gives a model 4,096 tokens and drops the start of a longer prompt.
      ollama: { options: { num_ctx: options.context, temperature: 0 } },
      // The Responses API would keep the prompt.
      ...(address.origin === OPENAI_HOST && { openai: { store: false } }),
    },
  };
}

function addressOf(name: ProviderName): string {
  const { urlVariable, usualUrl } = PROVIDER_TABLE[name];
  const given = urlVariable && process.env[urlVariable]?.trim();
  const address = (name === "ollama" && given ? asOllamaReads(given) : given) || usualUrl?.();
  if (address && isEndpoint(address)) return address;
  throw new WherefixError(
    "invalid-option",
    `--llm ${name} needs an address. Set ${urlVariable} to one, with https://.`,
  );
}

/** Ollama's variable may lack the scheme, and then the port. */
function asOllamaReads(host: string): string {
  if (host.includes("://")) return host;
  return /:\d+(\/|$)/.test(host) ? `http://${host}` : `http://${host}:11434`;
}

/** A model behind any server with OpenAI's Chat API. */
export async function fromAddress(url: string, name: string, { timeoutSeconds }: HostOptions): Promise<Hosted> {
  const { OpenAICompatibleChatLanguageModel } = await import("@ai-sdk/openai-compatible");
  const endpoint = { url, keyVariable: "WHEREFIX_LLM_KEY", timeoutSeconds };
  const model = new OpenAICompatibleChatLanguageModel(name, {
    provider: "compatible",
    url: () => routeOf(endpoint, "chat/completions").href,
    headers: () => keyHeaders(endpoint),
    fetch: fetchFrom(endpoint),
  });
  return { endpoint, model };
}
