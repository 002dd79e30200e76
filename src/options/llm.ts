import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { endpointLike } from "./address.ts";

/** Services, which are named with a model: `anthropic/MODEL`. */
export const PROVIDERS = ["anthropic", "openai", "google", "azure", "bedrock", "openrouter", "ollama"] as const;
export type ProviderName = (typeof PROVIDERS)[number];
/** Coding agents that the user has installed and logged in. They have a default model. */
export const AGENTS = ["claude", "codex", "gemini"] as const;
export type AgentName = (typeof AGENTS)[number];

export const RERANKERS = ["ask", "outline", "sliding"] as const;
export type RerankerName = (typeof RERANKERS)[number];
export const DEFAULT_LLM_CONTEXT = 32_768;
/** In seconds. Node's `fetch` itself waits no longer. */
export const DEFAULT_LLM_TIMEOUT = 300;

/** A model's name becomes an agent's argument, so it cannot start with a dash. */
const LLM = new RegExp(`^(?:(?:${[...PROVIDERS, ...AGENTS].join("|")})/\\w\\S*|${AGENTS.join("|")})$`);
const LLM_FORMS = `Give PROVIDER/MODEL with one of ${PROVIDERS.join(", ")}; or one of ${AGENTS.join(", ")}.`;

export const llmOptions = z.object({
  llm: z.optional(z.string().check(z.regex(LLM, LLM_FORMS))),
  llmUrl: z.optional(endpointLike("http://localhost:8080/v1")),
  llmModel: z.optional(z.string().check(z.minLength(1))),
  rerank: z.optional(z.enum(RERANKERS)),
  llmContext: z.optional(z.int().check(z.gte(2048))),
  llmTimeout: z.optional(z.number().check(z.positive(), z.lte(DEFAULT_LLM_TIMEOUT))),
});

export type LlmSettings = z.output<typeof llmOptions>;

/** The language model as the user named it. Without one, nothing is sent to any. */
export function llmName({ llm, llmModel }: LlmSettings): string | undefined {
  return llm ?? llmModel;
}

/** A model at a bare address is mostly a small one, for which picking numbers is the easier task. */
export function rerankerOf({ rerank, llm }: LlmSettings): RerankerName {
  return rerank ?? (llm ? "ask" : "outline");
}

export function isAgent(name: string): name is AgentName {
  return (AGENTS as readonly string[]).includes(name);
}

/** The service and the model in the value of `--llm`. A model's own name may have slashes. */
export function splitLlm(llm: string): { service: ProviderName | AgentName; model: string } {
  const [service, ...model] = llm.split("/");
  return { service: service as ProviderName | AgentName, model: model.join("/") };
}

/** Refuses an option that would do nothing beside the others. */
export function checkLlmSettings(settings: LlmSettings): void {
  const problem = problemWith(settings);
  if (problem) throw new WherefixError("invalid-option", problem);
}

function problemWith({ llm, llmUrl, llmModel, rerank, llmContext, llmTimeout }: LlmSettings): string | undefined {
  if (llm) {
    if (llmModel) return "--llm already names the model. Leave out --llm-model.";
    return llmUrl && isAgent(splitLlm(llm).service) ? `--llm ${llm} runs a program. Leave out --llm-url.` : undefined;
  }
  if (llmUrl) return llmModel ? undefined : "--llm-url needs --llm-model. Give both.";
  if (llmModel) return "--llm-model needs --llm-url. Give both, or --llm PROVIDER/MODEL.";
  const stray = (rerank && "--rerank") || (llmContext && "--llm-context") || (llmTimeout && "--llm-timeout");
  return stray ? `${stray} needs --llm or --llm-url. Give one of them too.` : undefined;
}
