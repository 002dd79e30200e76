import * as z from "zod/mini";
import { MAX_REPORT_BYTES } from "../base/limits.ts";
import type { GitHubClient } from "./client.ts";

/** The jobs of a matrix mostly fail alike. */
const MAX_JOBS = 3;

export const workflowRunSchema = z.object({
  id: z.int(),
  event: z.string(),
  conclusion: z.nullish(z.string()),
  head_sha: z.string(),
  head_branch: z.nullish(z.string()),
  head_repository: z.nullish(z.object({ owner: z.object({ login: z.string() }) })),
});
export type WorkflowRun = z.output<typeof workflowRunSchema>;

const end = z.object({ sha: z.string() });
const pullSchema = z.object({ number: z.int(), head: end, base: end });
const jobsSchema = z.object({ jobs: z.array(z.object({ id: z.int(), conclusion: z.nullish(z.string()) })) });

/**
 * The open pull request whose newest commit the run tested. It is looked up by its branch, since the event names none
 * that comes from a fork.
 */
export async function pullRequestOf(client: GitHubClient, repository: string, run: WorkflowRun) {
  const head = encodeURIComponent(`${run.head_repository?.owner.login}:${run.head_branch}`);
  const pulls = await client.request(`/repos/${repository}/pulls?state=open&head=${head}`, z.array(pullSchema));
  return pulls.find((pull) => pull.head.sha === run.head_sha);
}

/** The output of the step that failed, without the set-up before it, the echo of its script and the clean-up. */
function failedStep(log: string): string {
  const end = log.lastIndexOf("##[error]");
  const step = log.slice(Math.max(0, log.lastIndexOf("##[group]Run ", end)), end < 0 ? undefined : end);
  return step.replace(/^##\[group\]Run [\s\S]*?##\[endgroup\]/, "").replace(/[^\n]*$/, "");
}

/** The logs of a run's failed steps, as one report. */
export async function failureLog(client: GitHubClient, repository: string, run: WorkflowRun): Promise<string> {
  const actions = `/repos/${repository}/actions`;
  const { jobs } = await client.request(`${actions}/runs/${run.id}/jobs?per_page=100`, jobsSchema);
  const failed = jobs.filter(({ conclusion }) => conclusion === "failure").slice(0, MAX_JOBS);
  const logs = await Promise.all(failed.map(({ id }) => client.text(`${actions}/jobs/${id}/logs`)));
  // A character takes up to three bytes, and runners sum their failures up last.
  return logs.map((log) => failedStep(log).slice(-MAX_REPORT_BYTES / 4 / MAX_JOBS)).join("\n");
}
