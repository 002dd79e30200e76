import { remember } from "../../base/memo.ts";
import { EndpointError, routeOf } from "../endpoint.ts";
import { ChatModel, type Prompt } from "./completion.ts";
import { evictReplies, type Reply, savedReply, saveReply } from "./replies.ts";
import { estimateTokens } from "./tokens.ts";

/** Code takes more tokens than estimated, and some servers cut a long prompt without a word. */
const USABLE = 0.75;
/** A prompt that the server finds too long is written again at this share of its size, so many times at most. */
const SHRINK = 0.6;
const SHRINKS = 4;

export interface ChatOptions {
  readonly url: string;
  readonly model: string;
  /** Tokens of prompt and reply together. */
  readonly context: number;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

const models = new Map<string, ChatModel>();

/** The calls of one query to one model: fitted to its context, answered from the cache if possible, and counted. */
export class Chat {
  /** A cached reply counts with the tokens that it once took. */
  readonly usage = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0 };
  private readonly model: ChatModel;
  private readonly signal: AbortSignal | undefined;
  private room: number;

  constructor({ url, model, context, timeoutSeconds, signal }: ChatOptions) {
    const endpoint = { url, keyVariable: "WHEREFIX_LLM_KEY", timeoutSeconds };
    this.model = remember(models, JSON.stringify([endpoint, model]), () => new ChatModel(endpoint, model));
    this.signal = signal;
    this.room = Math.floor(context * USABLE);
  }

  /** `write` is told how many estimated tokens its prompt and the reply may take. */
  async ask<P extends Prompt>(write: (room: number) => P): Promise<{ prompt: P; text: string }> {
    for (let shrinks = 0; ; shrinks++) {
      this.signal?.throwIfAborted();
      const prompt = write(this.room);
      try {
        return { prompt, text: await this.answer(prompt) };
      } catch (error) {
        if (!(error instanceof EndpointError && error.isTooLong) || shrinks === SHRINKS) throw error;
        this.room = Math.floor((sizeOf(prompt) + prompt.allowance) * SHRINK);
      }
    }
  }

  close(): void {
    if (this.usage.calls > this.usage.cachedCalls) evictReplies();
  }

  private async answer(prompt: Prompt): Promise<string> {
    const request = [
      routeOf(this.model.endpoint, "chat/completions").href,
      this.model.name,
      prompt.system,
      prompt.user,
    ];
    const saved = savedReply(request);
    if (saved) {
      this.usage.cachedCalls++;
      return this.count(saved);
    }
    const completion = await this.model.complete(prompt, this.signal);
    const { text, inputTokens = sizeOf(prompt), outputTokens = estimateTokens(text) } = completion;
    const reply = { text, inputTokens, outputTokens };
    if (text) await saveReply(request, reply);
    this.count(reply);
    return completion.isUnfinished ? this.answer(prompt) : text;
  }

  private count({ text, inputTokens, outputTokens }: Reply): string {
    this.usage.calls++;
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
    return text;
  }
}

function sizeOf({ system, user }: Prompt): number {
  return estimateTokens(system + user);
}
