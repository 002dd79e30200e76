import { WherefixError } from "../../base/errors.ts";
import type { Repository } from "../../repository/snapshot.ts";
import { formatLabel, type Instance } from "../dataset/instance.ts";
import { type LabelOptions, type Labels, labelsOf } from "../dataset/labels.ts";
import { filesOf } from "./metrics.ts";
import type { Outcome } from "./outcome.ts";

export const NO_CODE = "the labels name no existing code";

/** An issue that can be run. */
export interface Labelled {
  readonly instance: Instance;
  readonly commit: string;
  readonly gold: Outcome["gold"];
  readonly labels: Labels;
}

/** Labels a repository's issues, and orders them by commit time so that neighbouring snapshots share most files. */
export async function labelInOrder(
  instances: readonly Instance[],
  repository: Repository,
  options: LabelOptions,
  skip: (instance: Instance, reason: string) => void,
): Promise<Labelled[]> {
  const labelled: Labelled[] = [];
  for (const instance of instances) {
    try {
      const labels = await labelsOf(instance, repository, options);
      if (labels.files.length === 0) skip(instance, NO_CODE);
      else labelled.push({ instance, commit: labels.commit, gold: goldOf(labels), labels });
    } catch (error) {
      if (!(error instanceof WherefixError)) throw error;
      skip(instance, error.code === "unknown-revision" ? "the base commit is not in the clone" : error.message);
    }
  }
  const commits = await repository.commits([...new Set(labelled.map(({ commit }) => commit))], options.signal);
  const times = new Map(commits.map(({ id, time }) => [id, time]));
  return labelled.sort((a, b) => times.get(a.commit)! - times.get(b.commit)!);
}

/** As in the published tables, the gold files are those of the gold functions, where there are any. */
function goldOf(labels: Labels): Outcome["gold"] {
  const functions = [...new Set(labels.functions.map(formatLabel))];
  const files = functions.length > 0 ? filesOf(functions) : [...labels.files];
  return { files, functions, unresolved: labels.source === "published" ? [...labels.unresolved] : [] };
}
