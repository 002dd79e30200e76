// SweRank's retriever (arXiv:2505.07849), which ranks functions by their embeddings.
import { WherefixError } from "../../base/errors.ts";
import { reportMatches } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import type { Scope } from "../../evidence/searcher.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { Encoder } from "../../models/encoder/encoder.ts";
import { loadEncoder } from "../../models/encoder/load.ts";
import { dot } from "../../models/encoder/pooling.ts";
import { asFile, asOwner, byScore, classesOf, filesOf, type Ranked, type Ranking } from "../../ranker/ranking.ts";
import type { Stage, StageContext } from "../stage.ts";
import { trainedFormsOf } from "../transformer/short-forms.ts";
import { embedFunctions } from "./embedding.ts";

/** The paper keeps 100. The rest is for `why`, and for the reranker that looks further. */
const LIST_LENGTH = 1000;

const BY_MEANING_ALONE =
  "The report shares no words with the first file, so this list may be a guess. Add an error message or names from the code.";

const embedded = new WeakMap<Corpus, { encoder: Encoder; vectors: ReadonlyMap<number, Float32Array> }>();

/** Embeds every function that the cache lacks. */
async function embedCorpus(corpus: Corpus, { settings, control }: StageContext) {
  const encoder = await loadEncoder(settings, control);
  if (embedded.get(corpus)?.encoder !== encoder) {
    embedded.set(corpus, {
      encoder,
      vectors: await embedFunctions(corpus, encoder, control),
    });
  }
  return embedded.get(corpus)!;
}

/** SweRank's retriever: every function by its cosine with the report. A class or file stands where its best does. */
export const denseRetrieval: Stage = { prepare: embedCorpus, rank: rankByCosine };

async function rankByCosine(query: Query, context: StageContext): Promise<Ranking> {
  const { corpus, report } = query;
  const { encoder, vectors } = await embedCorpus(corpus, context);
  const text = trainedFormsOf(encoder).report(report);
  const asked = (await encoder.embed([text], "query", context.control.signal))[0]!;
  const cosines = Array.from(vectors, ([unit, vector]) => {
    if (vector.length === asked.length) return { file: corpus.fileOf[unit]!, unit, score: dot(asked, vector) };
    const message = `${encoder.name} is another model than when its vectors were cached. Give it a new name, or clear the cache.`;
    throw new WherefixError("invalid-option", message);
  });
  const functions = cosines
    .sort(byScore)
    .slice(0, LIST_LENGTH)
    .map((hit): Ranked => {
      const reason = () => `close to the report in meaning (cosine ${hit.score.toFixed(2)} by ${encoder.name})`;
      return { ...hit, confidence: null, explain: () => [{ signal: "encoder", weight: hit.score, reason: reason() }] };
    });
  return {
    places: functions,
    functions,
    classes: Array.from(classesOf(corpus, functions), ([unit, member]) => asOwner(corpus, unit, member)),
    files: filesOf(functions).map((member) => asFile(corpus, member)),
    tests: [],
    warnings: [...encoder.warnings, ...warningsFor(query, functions[0])],
  };
}

/** Any text is closest to something, and what cosine counts as close differs by model. So words are the check. */
function warningsFor(query: Query, best: Ranked | undefined): string[] {
  if (!best) return ["There are no functions to embed. Use the default pipeline."];
  const isHeldIn = (scope: Scope) => reportMatches(query)(scope).some(({ members }) => members.includes(best.file));
  return isHeldIn("file") || isHeldIn("path") ? [] : [BY_MEANING_ALONE];
}
