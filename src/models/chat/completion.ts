import * as z from "zod/mini";
import { type Endpoint, EndpointError, post } from "../endpoint.ts";

export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** Enough tokens for the answer. */
  readonly allowance: number;
}

export interface Completion {
  /** Without the model's reasoning. */
  readonly text: string;
  /** Absent if the server does not count. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  /** The allowance ran out while the model was still reasoning. */
  readonly isUnfinished: boolean;
}

const optionalText = z.nullish(z.string());
const choice = z.object({
  finish_reason: optionalText,
  message: z.object({ content: z.nullish(z.union([z.string(), z.array(z.object({ text: optionalText }))])) }),
});
const answer = z.object({
  choices: z.tuple([choice], z.unknown()),
  usage: z.nullish(z.object({ prompt_tokens: z.optional(z.int()), completion_tokens: z.optional(z.int()) })),
});

/** One model at a chat endpoint. It learns which parameters the model cannot work with, and leaves them out. */
export class ChatModel {
  readonly endpoint: Endpoint;
  readonly name: string;
  private readonly omitted = new Set<string>();

  constructor(endpoint: Endpoint, name: string) {
    this.endpoint = endpoint;
    this.name = name;
  }

  async complete(prompt: Prompt, signal?: AbortSignal): Promise<Completion> {
    const wishes = Object.entries({ temperature: 0, max_tokens: prompt.allowance });
    const sent = wishes.filter(([name]) => !this.omitted.has(name));
    const hasSystem = !this.omitted.has("system");
    const messages = hasSystem
      ? [
          { role: "system", content: prompt.system },
          { role: "user", content: prompt.user },
        ]
      : [{ role: "user", content: `${prompt.system}\n\n${prompt.user}` }];
    try {
      const body = { model: this.name, messages, ...Object.fromEntries(sent) };
      const { choices, usage } = await post(this.endpoint, "chat/completions", { body, answer, signal });
      const { finish_reason, message } = choices[0];
      const { content } = message;
      const text = withoutReasoning(
        Array.isArray(content) ? content.map((part) => part.text).join("") : (content ?? ""),
      );
      const isUnfinished = finish_reason === "length" && text === "" && sent.some(([name]) => name === "max_tokens");
      if (isUnfinished) this.omitted.add("max_tokens");
      return { text, isUnfinished, inputTokens: usage?.prompt_tokens, outputTokens: usage?.completion_tokens };
    } catch (error) {
      // Hosted reasoning models refuse both parameters by name, and some chat templates the system's role.
      const isInvalid = error instanceof EndpointError && [400, 422].includes(error.status) && !error.isTooLong;
      const used = [...sent.map(([name]) => name), ...(hasSystem ? ["system"] : [])];
      const refused = isInvalid && used.find((name) => error.detail.toLowerCase().includes(name));
      if (!refused) throw error;
      this.omitted.add(refused);
      return this.complete(prompt, signal);
    }
  }
}

/** Some templates open the tag themselves, so only the closing one shows. */
function withoutReasoning(content: string): string {
  return content.split("</think>").at(-1)!.split("<think>")[0]!.trim();
}
