import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { languageOf } from "../../code/languages.ts";
import { classifyPaths } from "../../code/roles.ts";
import { type PathFilter, scopeRule } from "../../index/scope.ts";
import type { Commit, Repository } from "../../repository/snapshot.ts";
import { closedIssue, fixReport } from "./fix-message.ts";
import { formatLabel, type Instance } from "./instance.ts";
import { type Labels, labelsOf } from "./labels.ts";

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
      if (lead === undefined || seen.has(lead) || !isFocused(commit, scope)) continue;
      const patch = await repository.patch(commit.id, signal);
      if (!patch) continue;
      const step = { commit: commit.id, base: patch.parent, time: commit.time, report: "" };
      const row = { ...fixRow(name, step, issueText ? "issue" : "commit"), patch: patch.diff };
      const labels = await labelsOf(row, repository, { signal }).catch((error) => {
        if (error instanceof WherefixError && error.isBadInput) return undefined;
        throw error;
      });
      // The commit may only add files or tests.
      if (!labels?.files.length) continue;
      seen.add(lead);
      const report = typeof lead === "number" ? await issueText?.(lead) : lead;
      if (report) yield { fix: { ...row, problem_statement: report, ...fieldsOf(labels) }, labels };
    }
  }
}

export function isFocused({ paths }: Commit, scope?: FixSearch["scope"]): boolean {
  const roles = classifyPaths(paths);
  const sources = paths.filter((_, i) => roles[i]!.role === "source");
  return sources.length > 0 && sources.length <= MAX_SOURCE_FILES && !(scope && sources.some(scopeRule(scope)));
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
