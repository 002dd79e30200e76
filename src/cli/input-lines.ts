import { decoderFor, UTF8 } from "../base/decode.ts";

/** Stands for a line that was dropped, unread, because of its length. */
export const TOO_LONG = Symbol("too long");

/** The lines of a stream, each as soon as it ends, so that a program can write one and wait for its answer. */
export async function* inputLines(
  chunks: AsyncIterable<Uint8Array>,
  maxLength: number,
  encoding = UTF8,
): AsyncGenerator<string | typeof TOO_LONG> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let line: string | typeof TOO_LONG = "";
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk, encoding);
    for (const [at, piece] of decoder.decode(chunk, { stream: true }).split("\n").entries()) {
      if (at > 0) {
        yield line;
        line = "";
      }
      if (line !== TOO_LONG) line = line.length + piece.length > maxLength ? TOO_LONG : line + piece;
    }
  }
  if (line !== "") yield line;
}
