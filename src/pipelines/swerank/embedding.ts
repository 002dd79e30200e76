import { oncePer } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import { Recent } from "../../cache/recent.ts";
import type { Corpus } from "../../index/corpus.ts";
import { searchedFunctions } from "../../index/find-units.ts";
import { keyOfText, VectorStore, vectorFolderOf } from "../../index/vectors.ts";
import type { Encoder } from "../../models/encoder/encoder.ts";
import { inSteps, type ModelTask } from "../transformer/batches.ts";
import { documentsOf } from "../transformer/documents.ts";
import { trainedFormsOf } from "../transformer/short-forms.ts";

const storeOf = oncePer((encoder: Encoder) => new VectorStore(encoder.id));

/** The vector of each text, from the cache where it has them. */
export function embedTexts(encoder: Encoder, texts: readonly string[], task: ModelTask): Promise<Float32Array[]> {
  const embed = (some: readonly string[]) => encoder.embed(some, "document", task.signal);
  return storeOf(encoder).vectorsOf(texts, (missing) => inSteps(missing, embed, { ...task, advice: encoder.advice }));
}

/** The vectors of all functions, by unit. The last snapshot's keys are kept, which spares the next query its sources. */
export async function embedFunctions(
  corpus: Corpus,
  encoder: Encoder,
  control: RunControl,
): Promise<Map<number, Float32Array>> {
  const units = searchedFunctions(corpus);
  const recent = new Recent<string[]>(vectorFolderOf(encoder.id), "functions");
  const snapshot = JSON.stringify([encoder.reads, corpus.files, units]);
  const keys = recent.recall(snapshot);
  const stored = keys && storeOf(encoder).find(keys);
  if (stored) return new Map(units.map((unit, i) => [unit, stored[i]!]));

  const documents = await documentsOf(corpus, units);
  const readable = units.filter((_, i) => documents[i] !== undefined);
  const texts = documents.flatMap((text) => (text === undefined ? [] : trainedFormsOf(encoder).place(text)));
  const vectors = await embedTexts(encoder, texts, {
    ...control,
    stage: "Embedding functions",
    estimate: (count, time) =>
      `Embedding ${count} functions with ${encoder.name} takes about ${time}, once. An interrupted run keeps its work.`,
  });
  if (readable.length === units.length) await recent.keep(snapshot, texts.map(keyOfText));
  return new Map(readable.map((unit, i) => [unit, vectors[i]!]));
}
