export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** Enough tokens for the answer. It is no limit, since a model may reason first. */
  readonly allowance: number;
  /** Only the reply's start is read, so it may be cut at the allowance. */
  readonly isStartEnough?: boolean;
}

export interface Completion {
  /** Without the model's reasoning. */
  readonly text: string;
  /** Absent if the server does not count. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  /** A limit or a filter ended the reply, not the model. */
  readonly isCut?: boolean;
}

/** A language model, wherever it runs. */
export interface ChatModel {
  /** Tells its replies from any other model's in the cache. */
  readonly id: string;
  complete(prompt: Prompt, signal?: AbortSignal): Promise<Completion>;
}
