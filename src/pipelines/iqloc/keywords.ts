import { dot } from "../../models/encoder/pooling.ts";
import { tellingWords, termsOfWord } from "../../text/terms.ts";
import { WordScanner } from "../../text/words.ts";

/** IQLoc's balance between a word's likeness to the text and to the words already chosen. */
const DIVERSITY = 0.5;
/** Bounds the work on a long log or function. */
const MAX_CANDIDATES = 300;

export type Embed = (texts: readonly string[]) => Promise<Float32Array[]>;

export interface Keyword {
  /** As it is first written, which keeps the parts of an identifier apart. */
  readonly word: string;
  readonly vector: Float32Array;
}

/** A text's distinct words that could find something. Forms of one stem count once. */
export function candidatesOf(text: string, isKnown: (term: string) => boolean): string[] {
  const words = new Map<string, string>();
  for (const scanner = new WordScanner(text); scanner.next() && words.size < MAX_CANDIDATES; ) {
    const term = termsOfWord(scanner.word).at(-1);
    if (term && !words.has(term) && isKnown(term)) words.set(term, scanner.word);
  }
  return [...words.values()];
}

/** EmbedRank: for each text, the `count` candidates that stand best for it, by maximal marginal relevance. */
export async function keywordsOf(
  texts: readonly string[],
  isKnown: (term: string) => boolean,
  count: number,
  embed: Embed,
): Promise<Keyword[][]> {
  const candidates = texts.map((text) => candidatesOf(text, isKnown));
  const vectors = await embed([...texts, ...candidates.flat().map((word) => tellingWords(word).join(" ") || word)]);
  const ofWords = vectors.splice(texts.length);
  return candidates.map((words, text) => {
    const own = ofWords.splice(0, words.length);
    return diverse(vectors[text]!, own, count).map((i) => ({ word: words[i]!, vector: own[i]! }));
  });
}

/** Positions in `vectors`: the nearest to `target`, then each time the one that is near it and unlike those before. */
export function diverse(target: Float32Array, vectors: readonly Float32Array[], count: number): number[] {
  const left = new Map(vectors.map((vector, i) => [i, { nearness: dot(target, vector), overlap: -1 }]));
  const chosen: number[] = [];
  while (chosen.length < count && left.size > 0) {
    let best = { i: -1, value: Number.NEGATIVE_INFINITY };
    for (const [i, { nearness, overlap }] of left) {
      const value = (1 - DIVERSITY) * nearness - DIVERSITY * overlap;
      if (best.i < 0 || value > best.value) best = { i, value };
    }
    chosen.push(best.i);
    left.delete(best.i);
    for (const [i, other] of left) other.overlap = Math.max(other.overlap, dot(vectors[best.i]!, vectors[i]!));
  }
  return chosen;
}
