import type { RunControl } from "../../base/progress.ts";
import { stampOfFiles } from "../../base/stamp.ts";
import { type CrossEncoder, loadCrossEncoder } from "../../models/cross-encoder.ts";
import { loadEncoder } from "../../models/encoder/load.ts";
import { sigmoid } from "../../models/network.ts";
import type { IqlocSettings } from "../../options/iqloc.ts";
import { embedTexts } from "../swerank/embedding.ts";
import { pairScores } from "../transformer/pair-scores.ts";
import type { Embed } from "./keywords.ts";

/** As in the paper. A pair of sketches takes less than half of it. */
const PAIR_TOKENS = 512;

/** The chance that each function is relevant to the report. */
export type Judge = (report: string, functions: readonly string[]) => Promise<number[]>;

let last: { readonly key: string; readonly crossEncoder: CrossEncoder } | undefined;

/** Both models, behind the cache: words recur between reports, and pairs whenever a report is asked again. */
export async function loadModels(
  settings: IqlocSettings,
  control: RunControl,
): Promise<{ judge: Judge; embed: Embed; warnings: readonly string[] }> {
  const key = JSON.stringify([settings.crossEncoder, stampOfFiles([settings.crossEncoder])]);
  const crossEncoder =
    last?.key === key ? last.crossEncoder : await loadCrossEncoder(settings.crossEncoder, PAIR_TOKENS, control);
  last = { key, crossEncoder };
  const encoder = await loadEncoder({ encoder: settings.keywordModel }, control);
  return {
    warnings: crossEncoder.warnings,
    embed: (texts) => embedTexts(encoder, texts, { ...control, stage: "Choosing keywords" }),
    async judge(report, functions) {
      const score = (some: readonly string[]) => crossEncoder.score(report, some, control.signal);
      const task = { ...control, advice: crossEncoder.advice };
      return (await pairScores({ id: crossEncoder.id + report, score }, functions, task)).map(sigmoid);
    },
  };
}
