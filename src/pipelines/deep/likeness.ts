import { Lru } from "../../base/lru.ts";
import { oncePer } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import type { Embedded, Encoder, Side } from "../../models/encoder/encoder.ts";
import { dot } from "../../models/encoder/pooling.ts";
import { matchTokens } from "../../models/encoder/token-match.ts";
import type { Report } from "../../report/report.ts";
import { pairScores } from "../transformer/pair-scores.ts";
import { shortFormsFor } from "../transformer/short-forms.ts";

/** A report and a function compared: as wholes, by the report's tokens, and by the function's. */
export const LIKENESSES = ["cosine", "report", "function"] as const;
export type Likeness = Readonly<Record<(typeof LIKENESSES)[number], number>>;

/** About 70 MB. A process that answers many reports meets the same functions again. */
const REMEMBERED = 1400;

const knownTo = oncePer((_: Encoder) => new Lru<string, Embedded>(REMEMBERED));

async function embed(
  encoder: Encoder,
  texts: readonly string[],
  side: Side,
  signal?: AbortSignal,
): Promise<Embedded[]> {
  if (encoder.embedTokens) return encoder.embedTokens(texts, side, signal);
  return (await encoder.embed(texts, side, signal)).map((vector) => ({ vector }));
}

async function embedRemembering(encoder: Encoder, texts: readonly string[], signal?: AbortSignal): Promise<Embedded[]> {
  const known = knownTo(encoder);
  const found = new Map(texts.map((text) => [text, known.get(text)]));
  const missing = [...found.keys()].filter((text) => !found.get(text));
  for (const [i, embedded] of (await embed(encoder, missing, "document", signal)).entries())
    found.set(missing[i]!, known.set(missing[i]!, embedded));
  return texts.map((text) => found.get(text)!);
}

/** For an encoder that gives no tokens, the cosine stands for all three. Training saw them in single precision. */
function compare(report: Embedded, { vector, tokens }: Embedded): Likeness {
  const cosine = dot(report.vector, vector);
  const [ofReport, ofFunction] = report.tokens && tokens ? matchTokens(report.tokens, tokens) : [cosine, cosine];
  return { cosine: Math.fround(cosine), report: Math.fround(ofReport), function: Math.fround(ofFunction) };
}

/** `documents` are by `documentsOf`. */
export async function likenessOf(
  encoder: Encoder,
  report: Report,
  documents: readonly string[],
  control: RunControl,
): Promise<Likeness[]> {
  const forms = shortFormsFor(encoder);
  const query = (await embed(encoder, [forms.report(report)], "query", control.signal))[0]!;
  const score = async (texts: readonly string[]) =>
    (await embedRemembering(encoder, texts, control.signal)).map((embedded) => compare(query, embedded));
  const texts = documents.map((document) => forms.place(document, report));
  // The vector stands for the report, since it also reflects a prefix that the encoder's id leaves out.
  return pairScores({ id: encoder.id + query.vector.join(), score }, texts, { ...control, advice: encoder.advice });
}
