import { isAgent, type LlmSettings, splitLlm } from "../../options/llm.ts";
import { HostedModel } from "./hosted.ts";
import type { ChatModel } from "./model.ts";
import { fromAddress, fromProvider } from "./providers.ts";

/** The model that the settings name. Nothing is sent yet. */
export async function openModel(
  { llm, llmUrl: url, llmModel }: LlmSettings,
  limits: { readonly context: number; readonly timeoutSeconds: number },
): Promise<ChatModel> {
  if (llm === undefined) return new HostedModel(await fromAddress(url!, llmModel!, limits));
  const { service, model } = splitLlm(llm);
  if (isAgent(service)) return new (await import("./agents.ts")).AgentModel(service, model, limits.timeoutSeconds);
  return new HostedModel(await fromProvider(service, model, { ...limits, url }));
}
