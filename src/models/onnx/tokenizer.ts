import { Tokenizer } from "@huggingface/tokenizers";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { detached } from "../../base/memo.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { EXPORT_ADVICE } from "./source.ts";

/** One input of a transformer, special tokens included. */
export interface Tokens {
  readonly ids: readonly number[];
  /** Which text of a pair each token is from; absent means the first. */
  readonly types?: readonly number[];
}

/** The first try reads this many characters for each token wanted. */
const CHARACTERS_PER_TOKEN = 5;
/** The tokens next to a cut may differ from those of the whole text. */
const MARGIN = 16;

const configuration = z.looseObject({ model_max_length: z.optional(z.number()) });

/** A model's `tokenizer.json`, with the truncation that the library leaves out. */
export class TextTokenizer {
  /** The longest input that the tokenizer's configuration allows. */
  readonly maxLength: number;
  private readonly tokenizer: Tokenizer;

  private constructor(tokenizer: Tokenizer, maxLength: number) {
    this.tokenizer = tokenizer;
    this.maxLength = maxLength;
  }

  static async load(files: ModelFiles): Promise<TextTokenizer> {
    const definition = await files.json("tokenizer.json", z.looseObject({ model: z.looseObject({}) }));
    if (!definition) {
      const message = `${files.model} has no tokenizer.json. ${EXPORT_ADVICE}`;
      throw new WherefixError("invalid-option", message);
    }
    const config = (await files.json("tokenizer_config.json", configuration)) ?? {};
    return new TextTokenizer(new Tokenizer(definition, config), config.model_max_length ?? Number.POSITIVE_INFINITY);
  }

  /** The start of `text` as an input of at most `length` tokens. */
  encode(text: string, length: number): Tokens {
    return this.wrap(this.firstTokens(text, length - this.wrap([]).ids.length));
  }

  /** `first` with each of `seconds`, as inputs of at most `length` tokens. The longer text of a pair is cut first. */
  encodePairs(first: string, seconds: readonly string[], length: number, isSwapped = false): Tokens[] {
    const room = length - this.wrap([], []).ids.length;
    const head = this.firstTokens(first, room);
    return seconds.map((second) => {
      const tail = this.firstTokens(second, room - Math.min(head.length, Math.floor(room / 2)));
      const kept = head.slice(0, room - tail.length);
      return isSwapped ? this.wrap(tail, kept) : this.wrap(kept, tail);
    });
  }

  /** Reads little more of a long text than it needs. */
  private firstTokens(text: string, count: number): string[] {
    for (let end = (count + MARGIN) * CHARACTERS_PER_TOKEN; ; end *= 2) {
      // The library remembers words, as slices of what it is given.
      const tokens = this.tokenizer.tokenize(detached(text.slice(0, end)), { add_special_tokens: false });
      if (end >= text.length || tokens.length >= count + MARGIN) return tokens.slice(0, count);
    }
  }

  private wrap(first: string[], second?: string[]): Tokens {
    const { model, post_processor } = this.tokenizer;
    const { tokens, token_type_ids } = post_processor?.post_process(first, second ?? null, true) ?? {
      tokens: [...first, ...(second ?? [])],
    };
    const ids = tokens.map((token: string) => this.tokenizer.token_to_id(token) ?? model?.unk_token_id ?? 0);
    return { ids, types: token_type_ids };
  }
}
