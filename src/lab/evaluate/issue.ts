import { WherefixError } from "../../base/errors.ts";
import { fingerprint } from "../../cache/file.ts";
import { languageOf } from "../../code/languages.ts";
import { ALWAYS_MARKED } from "../../localize/hits.ts";
import type { Localizer } from "../../localize/localizer.ts";
import type { PlaceHit } from "../../localize/result.ts";
import { llmName } from "../../options/llm.ts";
import type { QueryOptions, Settings } from "../../options/options.ts";
import { reportKind } from "../../report/kind.ts";
import { readReport } from "../../report/read.ts";
import { formatLabel, type Instance } from "../dataset/instance.ts";
import type { Labelled } from "./gold.ts";
import { judge, type RankedLabels } from "./metrics.ts";
import type { NamedPlace, Outcome } from "./outcome.ts";
import { type FixEdits, judgeEdits } from "./places.ts";

/** The deepest cut of any metric. */
const DEPTH = 500;

/** What is being scored: a pipeline, or the rankings that another tool made. */
export interface EvaluatedSystem {
  readonly settings: Settings;
  readonly predictions?: ReadonlyMap<string, RankedLabels>;
}

type Ranking = RankedLabels &
  Pick<Outcome, "seconds" | "error" | "usage" | "fileConfidence"> & { readonly places?: readonly PlaceHit[] };

const NOTHING: Ranking = { files: [], functions: [], places: [] };

export function rowDigest(instance: Instance): string {
  return fingerprint(JSON.stringify(instance));
}

/** Ranks one issue with the subject and with `bm25`, on a snapshot that is indexed once for both. */
export async function runIssue(
  { instance, commit, gold, edited }: Labelled & { readonly edited: FixEdits },
  localizer: Localizer,
  { settings, predictions }: EvaluatedSystem,
  signal?: AbortSignal,
): Promise<Outcome> {
  const rank = (options: QueryOptions) =>
    attempt(async () => {
      const report = instance.problem_statement;
      const result = await localizer.localize({ ...options, report, rev: commit, top: DEPTH, reasons: false, signal });
      const { places, files, functions, llm } = result;
      const usage = llm && { calls: llm.calls, inputTokens: llm.inputTokens, outputTokens: llm.outputTokens };
      // The first ranking must not be scored as the reranker's.
      if (llm?.error) return { ...NOTHING, usage, error: llm.error };
      const labels = { files: files.map(({ path }) => path), functions: functions.map(formatLabel) };
      return { ...labels, places, fileConfidence: files[0]?.confidence, usage };
    }, signal);
  const judged = ({ seconds, error, ...lists }: Ranking) => ({
    judgement: { ...judge(lists, gold), ...judgeEdits(lists, edited) },
    seconds,
    error,
  });

  const { tests, history, include, exclude } = settings;
  const bm25 = { pipeline: "bm25", tests, history, include, exclude } as const;
  const indexing = await attempt(
    () => localizer.index({ ...(predictions ? bm25 : settings), rev: commit, signal }).then(() => NOTHING),
    signal,
  );
  const ranking: Ranking = predictions
    ? (predictions.get(instance.instance_id) ?? { files: [], functions: [], error: "no prediction" })
    : await rank(settings);
  const isBaseline = !predictions && settings.pipeline === "bm25" && !llmName(settings);
  return {
    instance_id: instance.instance_id,
    row: rowDigest(instance),
    repo: instance.repo,
    language: instance.language ?? languageOf(edited.places[0]?.path ?? edited.files[0]!) ?? "unknown",
    kind: kindOf(instance.problem_statement),
    gold,
    edited: edited.places.map(namedEdit),
    indexSeconds: indexing.seconds ?? 0,
    ...judged(ranking),
    usage: ranking.usage,
    baseline: isBaseline ? undefined : judged(await rank(bm25)),
    files: [...ranking.files],
    functions: [...ranking.functions],
    places: (ranking.places ?? []).slice(0, ALWAYS_MARKED).map(namedHit),
    fileConfidence: ranking.fileConfidence,
  };
}

function namedEdit(place: FixEdits["places"][number]): NamedPlace {
  const { path, name, kind } = place;
  return { path, name, kind, line: "lines" in place ? place.lines[0] : undefined };
}

function namedHit({ path, name, kind, focus, confidence }: PlaceHit): NamedPlace {
  return { path, name, kind, line: focus[0], confidence };
}

/** A failure is this issue's miss, unless it would be every issue's. */
async function attempt(work: () => Promise<Ranking>, signal?: AbortSignal): Promise<Ranking> {
  const started = performance.now();
  try {
    return { ...(await work()), seconds: Math.round(performance.now() - started) / 1000 };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof WherefixError && ["invalid-option", "invalid-data"].includes(error.code)) throw error;
    return { ...NOTHING, error: error instanceof Error ? error.message : String(error) };
  }
}

function kindOf(text: string): string {
  try {
    return reportKind(readReport(text));
  } catch (error) {
    if (error instanceof WherefixError) return "unreadable";
    throw error;
  }
}
