import type { RunControl } from "../config/options.ts";
import type { Corpus } from "../index/corpus.ts";
import { VectorStore } from "../index/vectors.ts";
import type { Encoder } from "../models/encoder/encoder.ts";
import { oncePer } from "../text/memo.ts";
import { documentsOf } from "./documents.ts";
import { functionSketch } from "./sketch.ts";

/** Texts between two reports of progress: enough to batch by length. */
const STEP = 32;
/** The time is estimated after this much work, and announced if this much is left. */
const SAMPLE_SECONDS = 2;
const LONG_SECONDS = 20;

const storeOf = oncePer((encoder: Encoder) => new VectorStore(encoder.id));

/** The vectors of some functions, by unit, from the cache where it has them. */
export async function embedFunctions(
  corpus: Corpus,
  units: readonly number[],
  encoder: Encoder,
  control: RunControl,
): Promise<Map<number, Float32Array>> {
  const documents = await documentsOf(corpus, units);
  const readable = units.filter((_, i) => documents[i] !== undefined);
  const vectors = await storeOf(encoder).vectorsOf(
    documents.flatMap((text) => (text === undefined ? [] : encoder.readsSketches ? functionSketch(text) : text)),
    (texts) => embedInSteps(texts, encoder, control),
  );
  return new Map(readable.map((unit, i) => [unit, vectors[i]!]));
}

async function* embedInSteps(texts: readonly string[], encoder: Encoder, { signal, onProgress }: RunControl) {
  const started = performance.now();
  const total = texts.length;
  let isEstimated = false;
  for (let done = 0; done < total; ) {
    const vectors = await encoder.embed(texts.slice(done, done + STEP), "document", signal);
    yield vectors;
    done += vectors.length;
    const spent = (performance.now() - started) / 1000;
    const left = (spent * (total - done)) / done;
    const isDue: boolean = !isEstimated && spent >= SAMPLE_SECONDS && left >= LONG_SECONDS;
    isEstimated ||= isDue;
    onProgress?.({
      stage: "Embedding functions",
      done,
      total,
      ...(isDue && { notice: estimate(encoder, total, left) }),
    });
  }
}

function estimate({ name, advice }: Encoder, count: number, seconds: number): string {
  const time = seconds < 100 ? `${Math.round(seconds / 10) * 10} seconds` : `${Math.round(seconds / 60)} minutes`;
  const text = `Embedding ${count} functions with ${name} takes about ${time}, once. An interrupted run keeps its work.`;
  return advice ? `${text} ${advice}` : text;
}
