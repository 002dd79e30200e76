import { VectorStore } from "../index/vectors.ts";
import type { Embedded, Encoder, Side } from "../models/encoder/encoder.ts";
import { dot } from "../models/encoder/pooling.ts";
import { matchTokens } from "../models/encoder/token-match.ts";
import type { Report } from "../report/report.ts";
import { fingerprint } from "../repository/cache-file.ts";
import { oncePer } from "../text/memo.ts";
import { functionSketch, reportSketch } from "./sketch.ts";

/** A report and a function compared: as wholes, by the report's tokens, and by the function's. */
export const LIKENESSES = ["cosine", "report", "function"] as const;
export type Likeness = Readonly<Record<(typeof LIKENESSES)[number], number>>;

/** About 70 MB. A process that answers many reports meets the same functions again. */
const REMEMBERED = 4000;

const storeOf = oncePer((encoder: Encoder) => new VectorStore(`likeness ${encoder.id}`));
const knownTo = oncePer((_: Encoder) => new Map<string, Embedded>());

async function embed(
  encoder: Encoder,
  texts: readonly string[],
  side: Side,
  signal?: AbortSignal,
): Promise<Embedded[]> {
  if (encoder.embedTokens) return encoder.embedTokens(texts, side, signal);
  return (await encoder.embed(texts, side, signal)).map((vector) => ({ vector }));
}

async function embedFunctions(
  encoder: Encoder,
  sketches: readonly string[],
  signal?: AbortSignal,
): Promise<Embedded[]> {
  const known = knownTo(encoder);
  const found = new Map(sketches.map((sketch) => [sketch, known.get(sketch)]));
  const missing = [...found.keys()].filter((sketch) => !found.get(sketch));
  for (const [i, embedded] of (await embed(encoder, missing, "document", signal)).entries())
    found.set(missing[i]!, embedded);
  // A map keeps the order of insertion, so the least recently used come first.
  for (const [sketch, embedded] of found) {
    known.delete(sketch);
    known.set(sketch, embedded!);
  }
  for (const sketch of known.keys()) if (known.size > REMEMBERED) known.delete(sketch);
  return sketches.map((sketch) => found.get(sketch)!);
}

/** `documents` are by `documentsOf`. For an encoder that gives no tokens, the cosine stands for all three. */
export async function likenessOf(
  encoder: Encoder,
  report: Report,
  documents: readonly string[],
  signal?: AbortSignal,
): Promise<Likeness[]> {
  const query = (await embed(encoder, [reportSketch(report)], "query", signal))[0]!;
  // The vector stands for the report in the keys, since it also reflects a prefix that the encoder's id leaves out.
  const head = fingerprint(query.vector.join());
  async function* compare(pairs: readonly string[]) {
    const sketches = pairs.map((pair) => pair.slice(head.length));
    yield (await embedFunctions(encoder, sketches, signal)).map(({ vector, tokens }) => {
      const cosine = dot(query.vector, vector);
      return Float32Array.of(
        cosine,
        ...(query.tokens && tokens ? matchTokens(query.tokens, tokens) : [cosine, cosine]),
      );
    });
  }
  const pairs = documents.map((document) => head + functionSketch(document, report));
  const scores = await storeOf(encoder).vectorsOf(pairs, compare);
  return scores.map((own) => ({ cosine: own[0]!, report: own[1]!, function: own[2]! }));
}
