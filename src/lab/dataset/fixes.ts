import { posix } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import type { Role } from "../../code/classification.ts";
import { isBuildFile } from "../../code/file-kinds.ts";
import { languageOf } from "../../code/languages.ts";
import { classifyPaths } from "../../code/roles.ts";
import { type PathFilter, scopeRule } from "../../index/scope.ts";
import type { Commit, Repository } from "../../repository/snapshot.ts";
import { closedIssue, fixReport } from "./fix-message.ts";
import { formatLabel, type Instance } from "./instance.ts";
import { type Labels, labelsOf } from "./labels.ts";
import { editedPlacesOf } from "./marks.ts";

/** A commit that edits more files is a sweep, which no report could point at. */
const MAX_FILES = 5;
const COMMITS_PER_READ = 500;
/** Hidden files and folders, and the configuration at the top of a repository. */
const TOOLS_SETTINGS = /(?:^|\/)\.|^[^/]+\.(?:ini|cfg|toml|jsonc?|ya?ml)$/;

/** A row of a data set that was made from a commit. */
export type Fix = Instance & {
  readonly fix_commit: string;
  /** When the fix was committed, in ISO 8601. */
  readonly fixed_at: string;
  readonly report_source: "commit" | "issue";
};

export interface FixSearch extends Pick<RunControl, "signal"> {
  /** The rows' `repo`. */
  readonly name: string;
  /** Whose ancestors are searched; `HEAD` by default. */
  readonly rev?: string;
  /** A fix that edits code outside it is passed over. */
  readonly scope?: PathFilter;
  /** With this, only commits that close an issue count, and the report is the text that it returns for the issue. */
  readonly issueText?: (number: number) => Promise<string | undefined>;
}

/** The commits that fixed something in existing code, newest first, each as an issue filed against its parent. */
export async function* fixesOf(
  repository: Repository,
  search: FixSearch,
): AsyncGenerator<{ fix: Fix; labels: Labels }> {
  const { name, rev, scope, issueText, signal } = search;
  const { commit: head } = await repository.snapshot({ rev, wanted: () => false, signal });
  const ids = head ? await repository.ancestors(head, signal) : [];
  // A fix that was picked onto a second branch, or an issue that took two commits, counts once.
  const seen = new Set<string | number>();
  for (let at = 0; at < ids.length; at += COMMITS_PER_READ) {
    for (const commit of await repository.commits(ids.slice(at, at + COMMITS_PER_READ), signal)) {
      const lead = issueText ? closedIssue(commit.message) : fixReport(commit.message);
      if (lead === undefined || seen.has(lead) || !isFocused(commit, { scope, counts: isProduct })) continue;
      const patch = await repository.patch(commit.id, signal);
      if (!patch) continue;
      const step = { commit: commit.id, base: patch.parent, time: commit.time, report: "" };
      const row = { ...fixRow(name, step, issueText ? "issue" : "commit"), patch: patch.diff };
      const labels = await labelsOf(row, repository, { signal }).then(withAPlace, (error) => {
        if (error instanceof WherefixError && error.isBadInput) return undefined;
        throw error;
      });
      // The commit may only add files or tests, or change comments.
      if (!labels?.files.length || editedPlacesOf(labels).length === 0) continue;
      seen.add(lead);
      const report = typeof lead === "number" ? await issueText?.(lead) : lead;
      if (report) yield { fix: { ...row, problem_statement: report, ...fieldsOf(labels) }, labels };
    }
  }
}

/** So that every fix can be found: one that only changes imports, or puts a function after another, is found there. */
function withAPlace(labels: Labels): Labels {
  if (editedPlacesOf(labels).length > 0) return labels;
  const imports = (labels.places ?? []).filter(({ change }) => change === "import");
  const neighbours = (labels.followedByNewCode ?? []).map((place) => ({ ...place, lines: [place.endLine] }));
  return { ...labels, places: [...imports, ...neighbours].map((place) => ({ ...place, change: "addition" })) };
}

const isSource = (role: Role) => role === "source";

/** Templates, styles and configuration too, but not the files of the project's build and tools. */
function isProduct(role: Role, path: string): boolean {
  const isTooling = TOOLS_SETTINGS.test(path) || isBuildFile(posix.basename(path));
  return isSource(role) || (role === "other" && !isTooling);
}

/** Whether a commit edits a few of the files that count, and all of those are in the scope. */
export function isFocused(
  { paths }: Commit,
  { scope, counts = isSource }: { scope?: PathFilter; counts?: typeof isProduct } = {},
): boolean {
  const roles = classifyPaths(paths);
  const edited = paths.filter((path, i) => counts(roles[i]!.role, path));
  return edited.length > 0 && edited.length <= MAX_FILES && !(scope && edited.some(scopeRule(scope)));
}

/** A row without its labels. `time` is the fixing commit's, in seconds since 1970. */
export function fixRow(
  repo: string,
  fix: { commit: string; base: string; time: number; report: string },
  source: Fix["report_source"],
): Fix {
  return {
    instance_id: `${repo}@${fix.commit.slice(0, 12)}`,
    repo,
    base_commit: fix.base,
    problem_statement: fix.report,
    fix_commit: fix.commit,
    fixed_at: new Date(fix.time * 1000).toISOString(),
    report_source: source,
  };
}

function fieldsOf({ files, functions }: Labels) {
  return {
    language: files.map((path) => languageOf(path)).find(Boolean),
    edit_functions: [...new Set(functions.map(formatLabel))],
    edited_files: [...files],
  };
}
