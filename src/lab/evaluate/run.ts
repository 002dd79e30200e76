// Evaluation: ranking a data set's issues, and measuring the rankings against the labels.
import { join } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { groupBy } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import { readText } from "../../base/read-file.ts";
import { fingerprint } from "../../cache/file.ts";
import { open } from "../../localize/localizer.ts";
import { TemporaryRepository } from "../../localize/served/temporary-repository.ts";
import { llmName } from "../../options/llm.ts";
import type { Settings } from "../../options/options.ts";
import { openRepository } from "../../repository/open.ts";
import type { Repository } from "../../repository/snapshot.ts";
import type { Clones } from "../dataset/clones.ts";
import type { Instance } from "../dataset/instance.ts";
import type { LabelOptions } from "../dataset/labels.ts";
import { programDigest } from "./fingerprint.ts";
import { labelInOrder } from "./gold.ts";
import { rowDigest, runIssue } from "./issue.ts";
import type { Outcome } from "./outcome.ts";
import { editedBy } from "./places.ts";
import { readPredictions } from "./predictions.ts";
import { openRunFolder, type Setup } from "./run-folder.ts";
import type { Run } from "./summary.ts";

export interface EvaluationRequest extends RunControl {
  readonly instances: readonly Instance[];
  readonly clones: Clones;
  readonly settings: Settings;
  /** Limits the candidates, from a repository's root. */
  readonly subfolder?: string;
  /** Each issue's commit is sent to this search server, and queried there. */
  readonly searchUrl?: string;
  readonly labels?: Omit<LabelOptions, "signal">;
  /** A file of another tool's rankings, scored in place of the pipeline. */
  readonly predictions?: string;
  /** Outcomes are saved here, and those already here are not run again unless they failed. */
  readonly out?: string;
}

/** Runs every issue that has a clone and labels, one repository at a time. */
export async function evaluate(request: EvaluationRequest): Promise<Run> {
  const { instances, clones, settings, signal, onProgress } = request;
  const predictions = request.predictions ? await readPredictions(request.predictions) : undefined;
  const folder = request.out ? await openRunFolder(request.out, await setupOf(request)) : undefined;
  const outcomes = new Map<Instance, Outcome>();
  const skipped: { instance_id: string; reason: string }[] = [];
  const skip = ({ instance_id }: Instance, reason: string) => void skipped.push({ instance_id, reason });
  const showProgress = () =>
    onProgress?.({ stage: "Evaluating issues", done: outcomes.size + skipped.length, total: instances.length });

  for (const instance of instances) {
    const saved = folder?.saved.get(instance.instance_id);
    if (saved?.row === rowDigest(instance) && !saved.error && !saved.baseline?.error) outcomes.set(instance, saved);
  }
  const pending = instances.filter((instance) => !outcomes.has(instance));
  for (const [repo, group] of groupBy(pending, ({ repo }) => repo)) {
    showProgress();
    const repository = await openClone(repo, clones, signal);
    if (typeof repository === "string") {
      for (const instance of group) skip(instance, repository);
      continue;
    }
    const issues = await labelInOrder(group, repository, { ...request.labels, signal }, skip);
    const localizer =
      request.searchUrl === undefined
        ? await open({ repo: join(repository.root, request.subfolder ?? ""), signal })
        : await TemporaryRepository.open(request.searchUrl, repository, signal);
    try {
      for (const issue of issues) {
        const edited = await editedBy(issue, repository, signal);
        const outcome = await runIssue({ ...issue, edited }, localizer, { settings, predictions }, signal);
        await folder?.append(outcome);
        outcomes.set(issue.instance, outcome);
        showProgress();
      }
    } finally {
      await localizer.close();
    }
  }
  if (outcomes.size === 0) {
    const first = skipped[0] ? ` (${skipped[0].instance_id}: ${skipped[0].reason})` : "";
    throw new WherefixError("invalid-data", `No issue could be run${first}. Check --repos and the data set.`);
  }
  return {
    system: predictions ? "predictions" : settings.pipeline + (llmName(settings) ? "+llm" : ""),
    instances,
    outcomes: instances.flatMap((instance) => outcomes.get(instance) ?? []),
    skipped,
  };
}

/** The repository, or the reason for skipping its issues. */
async function openClone(repo: string, clones: Clones, signal?: AbortSignal): Promise<Repository | string> {
  try {
    const location = await clones.find(repo);
    return location ? await openRepository(location, { signal }) : "the repository has no clone";
  } catch (error) {
    if (error instanceof WherefixError) return error.message;
    throw error;
  }
}

/** Files stand for their content, so that a ranker that was trained again under its old name is noticed. */
async function setupOf({ settings, searchUrl, labels, predictions }: EvaluationRequest): Promise<Setup> {
  const contentOf = async (file?: string) => file && fingerprint(await readText(file));
  const { top: _top, snippets: _snippets, rev: _rev, llmTimeout: _timeout, ...options } = settings;
  return {
    version: await programDigest(),
    ...options,
    searchUrl,
    ranker: await contentOf(settings.ranker),
    predictions: await contentOf(predictions),
    labels,
  };
}
