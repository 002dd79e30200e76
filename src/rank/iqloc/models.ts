import { createHash } from "node:crypto";
import type { IqlocSettings } from "../../config/iqloc-options.ts";
import type { RunControl } from "../../config/options.ts";
import { VectorStore } from "../../index/vectors.ts";
import { type CrossEncoder, loadCrossEncoder } from "../../models/cross-encoder.ts";
import { type Encoder, loadEncoder } from "../../models/encoder/encoder.ts";
import { sigmoid } from "../../models/network.ts";
import { oncePer } from "../../text/memo.ts";
import type { Embed } from "./keywords.ts";

/** As in the paper. A pair of sketches takes less than half of it. */
const PAIR_TOKENS = 512;
/** Texts between two reports of progress. */
const STEP = 16;

/** The chance that each function is relevant to the report. */
export type Judge = (report: string, functions: readonly string[]) => Promise<number[]>;

const storeOf = oncePer((model: Encoder | CrossEncoder) => new VectorStore(model.id));

let last: CrossEncoder | undefined;

/** Both models, behind the cache: words recur between reports, and pairs whenever a report is asked again. */
export async function loadModels(
  settings: IqlocSettings,
  control: RunControl,
): Promise<{ judge: Judge; embed: Embed }> {
  const { signal, onProgress } = control;
  const crossEncoder =
    last?.name === settings.crossEncoder ? last : await loadCrossEncoder(settings.crossEncoder, PAIR_TOKENS, control);
  last = crossEncoder;
  const encoder = await loadEncoder({ encoder: settings.keywordModel }, control);

  const inSteps = (stage: string, run: (texts: readonly string[]) => Promise<Float32Array[]>) =>
    async function* (texts: readonly string[]) {
      for (let done = 0; done < texts.length; done += STEP) {
        yield await run(texts.slice(done, done + STEP));
        onProgress?.({ stage, done: Math.min(done + STEP, texts.length), total: texts.length });
      }
    };
  return {
    embed: (texts) =>
      storeOf(encoder).vectorsOf(
        texts,
        inSteps("Choosing keywords", (some) => encoder.embed(some, "document", signal)),
      ),
    async judge(report, functions) {
      const prefix = `${createHash("sha256").update(report).digest("hex")} `;
      const score = async (keys: readonly string[]) => {
        const logits = await crossEncoder.score(
          report,
          keys.map((key) => key.slice(prefix.length)),
          signal,
        );
        return logits.map((logit) => Float32Array.of(logit));
      };
      const keys = functions.map((text) => prefix + text);
      const logits = await storeOf(crossEncoder).vectorsOf(keys, inSteps("Reading functions", score));
      return logits.map(([logit]) => sigmoid(logit!));
    },
  };
}
