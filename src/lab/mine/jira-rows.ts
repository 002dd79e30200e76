import { append, groupBy } from "../../base/memo.ts";
import { languageOf } from "../../code/languages.ts";
import { isWanted } from "../../code/roles.ts";
import type { Instance } from "../dataset/instance.ts";
import { type LoggedCommit, readLog } from "./commit-graph.ts";
import type { JiraIssue } from "./jira-export.ts";
import { type Release, readReleases, versionKey } from "./releases.ts";
import type { Site } from "./site.ts";

const ISSUE_KEY = /(?<![a-z\d])[a-z][a-z\d_]{0,30}-\d{1,9}(?!\d|\.\d)/gi;

interface Match {
  readonly issue: JiraIssue;
  readonly fixes: readonly string[];
  readonly release: Release;
}

/**
 * A benchmark as Bench4BL is built: each fixed bug, at the tag of the first release that it affects, labelled with the
 * code files of that release, tests included, that the commits naming its key changed.
 */
export async function* jiraRows(site: Site, issues: readonly JiraIssue[]): AsyncGenerator<Instance> {
  const { name, place, repository, control } = site;
  const { signal } = control;
  const fixesOf = commitsByKey(await readLog(place, site.head, signal));
  const releases = await readReleases(place, signal);

  function match(issue: JiraIssue): Match | string {
    if (!/^(?:bug|defect)$/i.test(issue.type ?? "bug")) return "the issue is not a bug";
    if (!/^(?:fixed|done|complete)$/i.test(issue.resolution ?? "fixed")) return "the issue is not resolved as fixed";
    const fixes = fixesOf.get(issue.key.toUpperCase());
    if (!fixes) return "no commit names the issue";
    if (issue.versions.length === 0) return "the issue names no affected version";
    const tagged = issue.versions.flatMap((version) => releases.get(versionKey(version) ?? "") ?? []);
    const [release] = tagged.sort((a, b) => a.time - b.time);
    return release ? { issue, fixes, release } : "no tag fits an affected version";
  }

  const matches: Match[] = [];
  for (const issue of new Map(issues.map((issue) => [issue.key, issue])).values()) {
    const found = match(issue);
    if (typeof found === "string") site.skip(found);
    else matches.push(found);
  }
  let written = 0;
  for (const [commit, group] of groupBy(matches, ({ release }) => release.commit)) {
    control.onProgress?.({ stage: "Matching reports", done: written, total: Math.min(matches.length, site.limit) });
    // By key and not by commit, since a fix that was picked onto a release branch has another id there.
    const released = commitsByKey(await readLog(place, commit, signal));
    const wanted = (path: string) => isWanted(path) && languageOf(path) !== undefined;
    const present = new Set((await repository.snapshot({ rev: commit, wanted, signal })).files.map(({ path }) => path));
    for (const { issue, fixes, release } of group) {
      const changed = (await repository.commits(fixes, signal)).flatMap(({ paths }) => paths);
      const files = [...new Set(changed)].filter((path) => present.has(path)).sort();
      if (released.has(issue.key.toUpperCase())) site.skip("the release already holds the fix");
      else if (files.length === 0) site.skip("the fix edits no code file of the release");
      else {
        const extras = { created_at: issue.created, tag: release.tag, fix_commits: fixes.toReversed() };
        yield {
          instance_id: issue.key,
          repo: name,
          base_commit: commit,
          problem_statement: `${issue.summary}\n${issue.description}`,
          language: languageOf(files[0]!),
          gold_files: files,
          ...extras,
        };
        if (++written >= site.limit) return;
      }
    }
  }
}

/** The commits, merges left out, whose messages name each issue. */
function commitsByKey(log: readonly LoggedCommit[]): Map<string, string[]> {
  const commits = new Map<string, string[]>();
  for (const { id, parents, message } of log) {
    if (parents.length === 1)
      for (const key of new Set(message.toUpperCase().match(ISSUE_KEY))) append(commits, key, id);
  }
  return commits;
}
