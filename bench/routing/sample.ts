// Chooses the snapshot of a repository that the server holds, and the issues that are routed to it.
import type { Instance } from "../../src/lab/dataset/instance.ts";
import { gitOutput, isObjectId } from "../../src/repository/git.ts";
import { locate } from "../../src/repository/locate.ts";
import { openRepository } from "../../src/repository/open.ts";

/** No repository's habits should outweigh the others'. */
const MAX_ISSUES = 40;

export interface Sample {
  readonly commit: string;
  readonly reports: readonly string[];
}

/** The issues whose base commit the clone has, oldest first. */
async function dated(clone: string, issues: readonly Instance[]) {
  const input = issues.map(({ base_commit }) => `${base_commit}^{commit}\n`).join("");
  const lines = await gitOutput((await locate(clone)).place!, ["cat-file", "--batch-check=%(objectname)"], { input });
  const ids = lines.split("\n");
  const commits = await (await openRepository(clone)).commits([...new Set(ids.filter(isObjectId))]);
  const times = new Map(commits.map(({ id, time }) => [id, time]));
  // Two data sets may hold one issue.
  const bases = new Map(issues.map(({ problem_statement }, at) => [problem_statement, ids[at]!]));
  return [...bases]
    .filter(([, commit]) => times.has(commit))
    .map(([report, commit]) => ({ report, commit, time: times.get(commit)! }))
    .sort((a, b) => a.time - b.time);
}

/** The issues that lie closest in time, and the oldest of their base commits, whose history holds none of the fixes. */
export async function sampleOf(clone: string, issues: readonly Instance[]): Promise<Sample | undefined> {
  const all = await dated(clone, issues);
  if (all.length === 0) return undefined;
  const length = Math.min(MAX_ISSUES, all.length);
  const spans = all.slice(length - 1).map((last, first) => last.time - all[first]!.time);
  const chosen = all.slice(spans.indexOf(Math.min(...spans))).slice(0, length);
  return { commit: chosen[0]!.commit, reports: chosen.map(({ report }) => report) };
}
