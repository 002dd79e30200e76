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
