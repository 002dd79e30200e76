import { APICallError, type LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { WherefixError } from "../../base/errors.ts";
import { remember } from "../../base/memo.ts";
import { EndpointError, wellFormed } from "../endpoint.ts";
import type { ChatModel, Completion, Prompt } from "./model.ts";
import type { Hosted } from "./providers.ts";

/** Hosted reasoning models refuse the first two by name, and some chat templates the system's role. */
const DISPENSABLE = ["temperature", "max_tokens", "system"] as const;
type Dispensable = (typeof DISPENSABLE)[number];

/** What each model has refused, so that later queries leave it out at once. */
const refusedByModel = new Map<string, Set<Dispensable>>();

/**
 * A model on a server, through the AI SDK's providers. The SDK's `ai` package is not needed for one call without tools,
 * and would bring a gateway that is used by default.
 */
export class HostedModel implements ChatModel {
  readonly id: string;
  private readonly hosted: Hosted;
  private readonly refused: Set<Dispensable>;

  constructor(hosted: Hosted) {
    this.hosted = hosted;
    this.id = JSON.stringify([hosted.endpoint.url, hosted.model.provider, hosted.model.modelId]);
    this.refused = remember(refusedByModel, this.id, () => new Set());
  }

  async complete(prompt: Prompt, signal?: AbortSignal): Promise<Completion> {
    const used = DISPENSABLE.filter((name) => !this.refused.has(name));
    try {
      const call = { ...callOf(prompt, used), providerOptions: this.hosted.providerOptions, abortSignal: signal };
      const { content, finishReason, usage } = await this.hosted.model.doGenerate(call);
      return {
        text: withoutReasoning(content.map((part) => (part.type === "text" ? part.text : "")).join("")),
        isCut: ["length", "content-filter", "error"].includes(finishReason.unified),
        inputTokens: usage.inputTokens.total || undefined,
        outputTokens: usage.outputTokens.total || undefined,
      };
    } catch (error) {
      signal?.throwIfAborted();
      if (isCutWithoutMessage(error)) return { text: "", isCut: true };
      // The SDK's own messages may quote the key, the prompt or the reply.
      if (!(error instanceof WherefixError))
        throw new EndpointError(this.hosted.endpoint, 200, "not in its API's format");
      const isInvalid = error instanceof EndpointError && [400, 422].includes(error.status) && !error.isTooLong;
      const refused = isInvalid && used.find((name) => error.detail.toLowerCase().includes(name));
      if (!refused) throw error;
      this.refused.add(refused);
      return this.complete(prompt, signal);
    }
  }
}

function callOf(prompt: Prompt, used: readonly Dispensable[]): LanguageModelV3CallOptions {
  const [system, user] = [wellFormed(prompt.system), wellFormed(prompt.user)];
  const fromUser = (text: string) => ({ role: "user" as const, content: [{ type: "text" as const, text }] });
  return {
    prompt: used.includes("system")
      ? [{ role: "system", content: system }, fromUser(user)]
      : [fromUser(`${system}\n\n${user}`)],
    temperature: used.includes("temperature") ? 0 : undefined,
    maxOutputTokens: used.includes("max_tokens") && prompt.isStartEnough ? prompt.allowance : undefined,
  };
}

/** Vertex AI leaves out the message of a reply that was cut while the model was reasoning. */
function isCutWithoutMessage(error: unknown): boolean {
  return APICallError.isInstance(error) && /"finish_reason":\s*"length"/.test(error.responseBody ?? "");
}

/** Some templates open the tag themselves, so only the closing one shows. */
function withoutReasoning(content: string): string {
  return content.split("</think>").at(-1)!.split("<think>")[0]!.trim();
}
