// Language models: one way to ask them, wherever they run.
import { WherefixError } from "../../base/errors.ts";
import { DEFAULT_LLM_CONTEXT, DEFAULT_LLM_TIMEOUT, type LlmSettings, llmName } from "../../options/llm.ts";
import { EndpointError } from "../endpoint.ts";
import type { ChatModel, Prompt } from "./model.ts";
import { openModel } from "./open.ts";
import { evictReplies, type Reply, savedReply, saveReply } from "./replies.ts";
import { estimateTokens, fewestTokens } from "./tokens.ts";

/** Code takes more tokens than estimated. */
const USABLE = 0.75;
/** A prompt that the server finds too long is written again at this share of its size, so many times at most. */
const SHRINK = 0.6;
const SHRINKS = 4;
/** Half of the smallest context, which is what Ollama keeps. A lower count is a wrong one, and no sign of a cut. */
const LEAST_CUT = 1000;

/** A server read only a part of the prompt, and answered without a word of that. */
class PromptCut extends WherefixError {
  readonly tokensRead: number;

  constructor(name: string, tokensRead: number) {
    const advice = "Give it a longer context; for Ollama, use --llm ollama/MODEL.";
    super("network-failed", `The server of ${name} reads only ${tokensRead} tokens of a prompt. ${advice}`);
    this.tokensRead = tokensRead;
  }
}

/** The calls of one query to one model: fitted to its context, answered from the cache if possible, and counted. */
export class Chat {
  readonly name: string;
  /** A cached reply counts with the tokens that it once took. */
  readonly usage = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0 };
  /** Set if the prompts had to be shorter than the user could know. */
  warning: string | undefined;
  private readonly model: ChatModel;
  private readonly signal: AbortSignal | undefined;
  private room: number;

  private constructor(name: string, model: ChatModel, context: number, signal?: AbortSignal) {
    this.name = name;
    this.model = model;
    this.signal = signal;
    this.room = Math.floor(context * USABLE);
  }

  static async open(settings: LlmSettings, signal?: AbortSignal): Promise<Chat> {
    const { llmContext: context = DEFAULT_LLM_CONTEXT, llmTimeout: timeoutSeconds = DEFAULT_LLM_TIMEOUT } = settings;
    return new Chat(llmName(settings)!, await openModel(settings, { context, timeoutSeconds }), context, signal);
  }

  /** `write` is told how many estimated tokens its prompt and the reply may take. */
  async ask<P extends Prompt>(write: (room: number) => P | Promise<P>): Promise<{ prompt: P; text: string }> {
    for (let shrinks = 0; ; shrinks++) {
      this.signal?.throwIfAborted();
      const prompt = await write(this.room);
      try {
        return { prompt, text: await this.answer(prompt) };
      } catch (error) {
        const isTooLong = error instanceof PromptCut || (error instanceof EndpointError && error.isTooLong);
        if (!isTooLong || shrinks === SHRINKS) throw error;
        this.room = Math.floor((sizeOf(prompt) + prompt.allowance) * SHRINK);
        if (!(error instanceof PromptCut)) continue;
        this.room = Math.min(this.room, Math.floor(error.tokensRead * USABLE) + prompt.allowance);
        this.warning = error.message;
      }
    }
  }

  close(): void {
    if (this.usage.calls > this.usage.cachedCalls) evictReplies();
  }

  private async answer(prompt: Prompt): Promise<string> {
    const request = [this.model.id, prompt.system, prompt.user, prompt.isStartEnough];
    const saved = savedReply(request);
    if (saved) {
      this.usage.cachedCalls++;
      this.count(saved);
      return saved.text;
    }
    const completion = await this.model.complete(prompt, this.signal);
    const { text, inputTokens = sizeOf(prompt), outputTokens = estimateTokens(text) } = completion;
    const reply = { text, inputTokens, outputTokens };
    this.count(reply);
    const tokensRead = completion.inputTokens ?? Infinity;
    if (tokensRead >= LEAST_CUT && tokensRead < fewestTokens(prompt.system + prompt.user)) {
      throw new PromptCut(this.name, tokensRead);
    }
    if (completion.isCut && !prompt.isStartEnough) {
      const advice = "Raise the server's limit on a reply, or try another model.";
      throw new WherefixError("network-failed", `The reply of ${this.name} was cut off. ${advice}`);
    }
    if (text) await saveReply(request, reply);
    return text;
  }

  private count({ inputTokens, outputTokens }: Reply): void {
    this.usage.calls++;
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
  }
}

function sizeOf({ system, user }: Prompt): number {
  return estimateTokens(system + user);
}
