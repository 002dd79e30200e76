import { WherefixError } from "../base/errors.ts";
import { GitHubClient } from "../github/client.ts";
import { failureLog, pullRequestOf, type WorkflowRun } from "../github/workflow-run.ts";
import type { Localizer } from "../localize/localizer.ts";
import { type AnswerOptions, answer, type CommentResult } from "./answer.ts";
import { repositoryName } from "./event.ts";

/**
 * Answers a failed run on its pull request, with the changes since that request's base as evidence. A run that passes
 * withdraws the answer. Nothing for a run that is not about the newest commit of an open pull request.
 */
export async function answerRun(
  run: WorkflowRun,
  localizer: Localizer,
  options: AnswerOptions,
): Promise<CommentResult | undefined> {
  const [client, repository] = [new GitHubClient(), repositoryName()];
  const pull = await pullRequestOf(client, repository, run);
  if (!pull) return undefined;
  const [owner, repo] = repository.split("/") as [string, string];
  const report = run.conclusion === "failure" ? await failureLog(client, repository, run) : "";
  const settings = { ...options.settings, rev: pull.head.sha, since: pull.base.sha };
  return answer({ owner, repo, number: pull.number, report }, localizer, { ...options, settings }).catch((cause) => {
    if (!(cause instanceof WherefixError && cause.code === "unknown-revision")) throw cause;
    const message = "The checkout lacks the pull request's commits. Fetch them, as examples/failed-run.yml does.";
    throw new WherefixError("unknown-revision", message, { cause });
  });
}
