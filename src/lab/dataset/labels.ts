import { classifyFiles, isWanted } from "../../code/roles.ts";
import type { Repository, Snapshot } from "../../repository/snapshot.ts";
import type { Instance } from "./instance.ts";
import type { Marks } from "./marks.ts";
import { patchLabels } from "./patch-labels.ts";
import { publishedIn, publishedLabels } from "./published-labels.ts";

/** What a fix changed, in the code as it was before the fix. */
export interface Labels extends Marks {
  readonly source: "published" | "patch";
  /** The full id of the base commit. */
  readonly commit: string;
}

export interface LabelOptions {
  /**
   * `published`, the default, prefers an instance's lists. `patch` prefers its patch. `removed-lines` reads the patch
   * by SweRank's narrower rule.
   */
  readonly rule?: "published" | "patch" | "removed-lines";
  /** Drops tests and documents from published lists too. */
  readonly codeOnly?: boolean;
  /** Labels that the caller has made already, by `instance_id`. */
  readonly known?: ReadonlyMap<string, Labels>;
  readonly signal?: AbortSignal;
}

/** Throws "unknown-revision" when `repository` lacks the base commit. */
export async function labelsOf(
  instance: Instance,
  repository: Repository,
  options: LabelOptions = {},
): Promise<Labels> {
  const { rule = "published", codeOnly = false, known, signal } = options;
  if (known?.has(instance.instance_id)) return known.get(instance.instance_id)!;
  const { names, paths } = publishedIn(instance);
  // A path's role depends on its neighbours, so only labels that are taken as they are can do with a short listing.
  const list = (all: boolean) =>
    repository.snapshot({ rev: instance.base_commit, wanted: all ? isWanted : (path) => paths.has(path), signal });

  if (instance.patch && (rule !== "published" || paths.size === 0)) {
    const snapshot = await list(true);
    const marks = await patchLabels(instance.patch, snapshot, await codePaths(snapshot), rule === "removed-lines");
    return { source: "patch", commit: snapshot.commit!, ...marks };
  }
  const snapshot = await list(codeOnly);
  const kept = codeOnly ? await codePaths(snapshot) : paths;
  const files = [...paths].filter((path) => kept.has(path));
  return { source: "published", commit: snapshot.commit!, ...(await publishedLabels(files, names, snapshot)) };
}

/** The files that a patch can mark: all but tests, documents and what is never ranked. */
async function codePaths(snapshot: Snapshot): Promise<Set<string>> {
  const paths = snapshot.files.map(({ path }) => path);
  const roles = await classifyFiles(snapshot.files, snapshot.read);
  return new Set(paths.filter((_, index) => !["test", "docs", "excluded"].includes(roles[index]!.role)));
}
