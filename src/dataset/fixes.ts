import { languageOf } from "../code/languages.ts";
import { WherefixError } from "../config/errors.ts";
import type { RunControl } from "../config/options.ts";
import { type Scope, selectFiles } from "../index/scope.ts";
import type { Commit, Repository } from "../repository/snapshot.ts";
import { closedIssue, fixReport } from "./fix-message.ts";
import { formatPlace, type Instance } from "./instance.ts";
import { labelsOf } from "./labels.ts";

/** A commit that edits more source files is a sweep, which no report could point at. */
const MAX_SOURCE_FILES = 5;
const COMMITS_PER_READ = 500;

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
  /** A fix that edits source outside it is passed over. */
  readonly scope?: Omit<Scope, "tests">;
  /** With this, only commits that close an issue count, and the report is the text that it returns for the issue. */
  readonly issueText?: (number: number) => Promise<string | undefined>;
}

/** The commits that fixed something in existing code, newest first, each as an issue filed against its parent. */
export async function* fixesOf(repository: Repository, search: FixSearch): AsyncGenerator<Fix> {
  const { name, rev, scope, issueText, signal } = search;
  const { commit: head } = await repository.snapshot({ rev, wanted: () => false, signal });
  const ids = head ? await repository.ancestors(head, signal) : [];
  // A fix that was picked onto a second branch, or an issue that took two commits, counts once.
  const seen = new Set<string | number>();
  for (let at = 0; at < ids.length; at += COMMITS_PER_READ) {
    for (const commit of await repository.commits(ids.slice(at, at + COMMITS_PER_READ), signal)) {
      const lead = issueText ? closedIssue(commit.message) : fixReport(commit.message);
      if (lead === undefined || seen.has(lead) || !isFocused(commit, scope)) continue;
      const row = await labelledRow(repository, commit, name, signal);
      if (!row) continue;
      seen.add(lead);
      const report = typeof lead === "number" ? await issueText?.(lead) : lead;
      if (report) yield { ...row, problem_statement: report, report_source: issueText ? "issue" : "commit" };
    }
  }
}

export function isFocused({ paths }: Commit, scope?: FixSearch["scope"]): boolean {
  const changed = paths.map((path) => ({ path, id: "" }));
  const everything = { subfolder: "", include: [], exclude: [] };
  const sourcesIn = (part: NonNullable<FixSearch["scope"]>) =>
    selectFiles(changed, { ...part, tests: false }).files.filter(({ role }) => role === "source").length;
  const sources = sourcesIn(everything);
  return sources > 0 && sources <= MAX_SOURCE_FILES && (!scope || sourcesIn(scope) === sources);
}

/** Nothing where the commit only adds files or tests, or its patch cannot be read. */
async function labelledRow(repository: Repository, { id, time }: Commit, repo: string, signal?: AbortSignal) {
  const patch = await repository.patch(id, signal);
  if (!patch) return undefined;
  const row = { instance_id: `${repo}@${id.slice(0, 12)}`, repo, base_commit: patch.parent, problem_statement: "" };
  const labels = await labelsOf({ ...row, patch: patch.diff }, repository, { signal }).catch((error) => {
    if (error instanceof WherefixError && error.isBadInput) return undefined;
    throw error;
  });
  if (!labels?.files.length) return undefined;
  return {
    ...row,
    language: labels.files.map(languageOf).find(Boolean),
    edit_functions: [...new Set(labels.functions.map(formatPlace))],
    edited_files: [...labels.files],
    fix_commit: id,
    fixed_at: new Date(time * 1000).toISOString(),
    patch: patch.diff,
  };
}
