import { closedIssues } from "../dataset/fix-message.ts";
import { fixRow } from "../dataset/fixes.ts";
import { alongTheLine, type LoggedCommit, readLog } from "./commit-graph.ts";
import { editedFunctions } from "./edited-functions.ts";
import type { Case } from "./example.ts";
import { type GitHubAnswers, gitHubAnswers, type Pull } from "./github-answers.ts";
import type { Site } from "./site.ts";

/** A pull request that closes or edits more is a release or a rewrite. */
const MAX_ISSUES = 3;
const MAX_FUNCTIONS = 20;
/** As many as GitHub lists of a pull request. */
const MAX_COMMITS = 250;

type Commits = ReadonlyMap<string, LoggedCommit>;

/** SweLoc's rule: merged pull requests that close an issue and touch tests, with the issue's own text. */
export async function pullCases(site: Site): Promise<Case[]> {
  const { name, place, limit, control } = site;
  const log = await readLog(place, site.head, control.signal);
  const commits = new Map(log.map((commit) => [commit.id, commit]));
  const github = await gitHubAnswers(site);
  const found: Omit<Case, "snapshot">[] = [];

  /** GitHub is asked for an issue only once the clone has shown that the fix is of use. */
  async function caseOf(pull: Pull): Promise<Omit<Case, "snapshot"> | string> {
    const merge = commits.get(pull.merge_commit_sha ?? "");
    if (!merge?.parents[0]) return "the pull request is not in this history";
    // Templates show "Fixes #123" in a comment.
    const body = (pull.body ?? "").replace(/<!--[\s\S]*?(?:-->|$)/g, "");
    const issues = closedIssues([pull.title, body, ...messagesOf(merge, commits)].join("\n"), name);
    if (issues.length === 0) return "the pull request closes no issue";
    const step = { commit: merge.id, base: await baseOf(pull, merge, commits, github) };
    const { positives, fields, touchesTests } = (await editedFunctions(place, [step], control.signal))[0]!;
    if (!touchesTests) return "the pull request touches no test";
    if (positives.length === 0) return "the fix edits no existing function";
    if (positives.length > MAX_FUNCTIONS || issues.length > MAX_ISSUES) return "the pull request is a sweep";
    const texts = new Map<number, string>();
    for (const issue of issues) {
      const text = await github.issueText(issue);
      if (text) texts.set(issue, text);
    }
    if (texts.size === 0) return "the pull request closes no issue";
    const fix = { ...step, time: merge.time, report: [...texts.values()].join("\n\n") };
    const row = { ...fixRow(name, fix, "issue"), ...fields, pull_request: pull.number, issues: [...texts.keys()] };
    return site.duplicates.admit(row) ? { row, positives } : "the report is a near-duplicate";
  }

  // Stacked pull requests can name one merge commit, which is the row's id.
  const merges = new Set<unknown>();
  for await (const pull of github.mergedPulls()) {
    const total = Number.isFinite(limit) ? limit : found.length + 1;
    control.onProgress?.({ stage: `Reading pull requests of ${name}`, done: found.length, total });
    const outcome = merges.has(pull.merge_commit_sha) ? "the report is a near-duplicate" : await caseOf(pull);
    if (typeof outcome === "string") {
      site.skip(outcome);
      continue;
    }
    merges.add(pull.merge_commit_sha);
    if (found.push(outcome) >= limit) break;
  }
  return alongTheLine(log, found);
}

/** The messages of a merge and of the branch that it brought in. */
function messagesOf(merge: LoggedCommit, commits: Commits): string[] {
  const trunk = new Set(firstParents(merge.parents[0], commits).map(({ id }) => id));
  const branch = firstParents(merge.parents[1], commits);
  const fork = branch.findIndex(({ id }) => trunk.has(id));
  return [merge, ...branch.slice(0, Math.max(0, fork))].map(({ message }) => message);
}

/** GitHub names only the last commit of a rebased pull request. The others are known by their subjects. */
async function baseOf({ number }: Pull, merge: LoggedCommit, commits: Commits, github: GitHubAnswers): Promise<string> {
  const subjectOf = (message: string) => message.split("\n", 1)[0]!.trim();
  if (merge.parents.length > 1 || subjectOf(merge.message).endsWith(`(#${number})`)) return merge.parents[0]!;
  const subjects = (await github.commitMessages(number)).map(subjectOf).reverse();
  const landed = firstParents(merge.id, commits).slice(0, subjects.length);
  const isRebased = landed.every(({ message }, i) => subjectOf(message) === subjects[i]);
  return (isRebased && landed.at(-1)?.parents[0]) || merge.parents[0]!;
}

function firstParents(start: string | undefined, commits: Commits): LoggedCommit[] {
  const line: LoggedCommit[] = [];
  for (let commit = commits.get(start ?? ""); commit && line.length < MAX_COMMITS; ) {
    line.push(commit);
    commit = commits.get(commit.parents[0] ?? "");
  }
  return line;
}
