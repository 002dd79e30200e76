// The GitHub Action: it ranks a workflow's issue, and keeps one comment on it up to date.
import { WherefixError } from "../base/errors.ts";
import { type Hit, singleList } from "../format/hit.ts";
import { GitHubClient } from "../github/client.ts";
import { findComment, isBy, writeComment } from "../github/comment.ts";
import { fetchIssue, type Issue } from "../github/issue.ts";
import type { Localizer } from "../localize/localizer.ts";
import type { Settings } from "../options/options.ts";
import { leadingChance } from "../ranker/ranking.ts";
import { commentText, WITHDRAWN } from "./comment-text.ts";
import { repositoryUrl } from "./event.ts";

export interface AnswerOptions {
  readonly settings: Settings;
  /** What the best place or file must reach. */
  readonly minConfidence: number;
  /** The login that the token posts as. */
  readonly author: string;
}

export interface CommentResult {
  /** Of the issue or pull request. */
  readonly number: number;
  readonly outcome: "posted" | "updated" | "unchanged" | "withdrawn" | "silent";
  /** Of the best place or file; 0 where there is none, or the pipeline is not calibrated. */
  readonly confidence: number;
  /** The first of the list. */
  readonly best?: Hit;
  /** The ranking as Markdown, whether or not it was posted. */
  readonly text: string;
  readonly commentUrl?: string;
  readonly warnings: readonly string[];
}

/** The issue comes from the API, since an event's copy may be stale. */
export async function answerIssue(
  number: number,
  localizer: Localizer,
  options: AnswerOptions,
): Promise<CommentResult> {
  return answer(await fetchIssue(`${repositoryUrl()}/issues/${number}`), localizer, options);
}

/** Brings the one comment on an issue or a pull request up to date. */
export async function answer(issue: Issue, localizer: Localizer, options: AnswerOptions): Promise<CommentResult> {
  const { settings, minConfidence, author } = options;
  const site = repositoryUrl();
  const result = await localizer.localize({ ...settings, report: issue.report, snippets: true }).catch(ifUnreadable);
  const [best] = result ? singleList(result) : [];
  const confidence = (result && leadingChance(result)) ?? 0;
  const text = result ? commentText(result, site, settings.top) : "There is no text that can be searched for.";
  const found = { number: issue.number, confidence, best, text, warnings: result?.warnings ?? [] };

  const client = new GitHubClient();
  const earlier = await findComment(client, issue, author);
  const confident = best !== undefined && confidence >= minConfidence;
  if (!confident && !earlier) return { ...found, outcome: "silent" };
  const comment = await writeComment(client, issue, confident ? text : WITHDRAWN, earlier);
  if (comment.user && !isBy(comment, author)) {
    const advice = `Set the author input to ${comment.user.login}, or every run will add a comment.`;
    throw new WherefixError("invalid-option", `The token does not post as ${author}. ${advice}`);
  }
  const change = !earlier ? "posted" : confident ? "updated" : "withdrawn";
  return { ...found, outcome: comment === earlier ? "unchanged" : change, commentUrl: comment.html_url };
}

/** What a stranger writes in an issue must not fail the workflow. */
function ifUnreadable(error: unknown): undefined {
  if (error instanceof WherefixError && ["invalid-report", "too-large"].includes(error.code)) return undefined;
  throw error;
}
