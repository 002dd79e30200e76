/** The server's tokenizer is unknown. SweRank counts as many characters to a token for hosted models. */
const BYTES_PER_TOKEN = 4;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** The longest start of `text` that is estimated at no more than `tokens`. */
export function cutToTokens(text: string, tokens: number): string {
  const room = new Uint8Array(Math.max(0, Math.floor(tokens)) * BYTES_PER_TOKEN);
  return text.slice(0, new TextEncoder().encodeInto(text, room).read);
}

/** The pieces that common tokenizers split a text into before they look anything up, without the white space. */
const PIECES = /[^\s\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

/** No common tokenizer needs fewer, and nor does a server that only estimates. */
export function fewestTokens(text: string): number {
  return Math.min(text.match(PIECES)?.length ?? 0, estimateTokens(text) * 0.9);
}

/** Short words, parts of names, up to three digits, two marks, an indentation, or any other character. */
const LIKELY_TOKENS =
  /[^\s\w]?[ _]?(?:[A-Z]?[a-z]{1,8}|[A-Z]{1,4})|\d{1,3}| ?[!-/:-@[-`{-~]{1,2}\n*|\s*\n|\s+(?=\s)|./gs;
/** On numbered code in ten languages, o200k_base counts 0.98 to 1.08 times as many. */
const MARGIN = 1.08;

/** For a budget that must hold: as many as a real tokenizer counts in code, and as a client that only estimates. */
export function mostTokens(text: string): number {
  return Math.max(Math.ceil((text.match(LIKELY_TOKENS)?.length ?? 0) * MARGIN), estimateTokens(text));
}
