import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { GitHubClient } from "./client.ts";
import { endpointFor } from "./endpoint.ts";
import { parseIssueUrl } from "./issue-url.ts";

/** Starts every comment that wherefix posts, so that its own guesses never come back as evidence. */
export const COMMENT_MARKER = "<!-- wherefix -->";

export interface Issue {
  /** The title, a newline, the body, and then each person's comment after an empty line. */
  readonly report: string;
  readonly owner: string;
  readonly repo: string;
  readonly number: number;
}

const body = z.nullish(z.string());
export const issueSchema = z.object({
  title: z.string(),
  body,
  comments: z.optional(z.number()),
  pull_request: z.optional(z.unknown()),
});
/** The user of a deleted account is `null`. */
const commentSchema = z.object({ body, user: z.nullish(z.object({ type: z.optional(z.string()) })) });

export function issueText({ title, body }: z.output<typeof issueSchema>): string {
  return `${title}\n${body ?? ""}`;
}

interface FetchOptions extends RunControl {
  /** Leaves `GITHUB_TOKEN` out, so that only what is public can be read. */
  readonly isAnonymous?: boolean;
}

/** Reads an issue or a pull request, with its comments, as one report. */
export async function fetchIssue(url: string, { signal, isAnonymous }: FetchOptions = {}): Promise<Issue> {
  const address = parseIssueUrl(url);
  if (!address) {
    throw new WherefixError("invalid-report", "Not an issue's URL. Use https://github.com/OWNER/REPO/issues/NUMBER.");
  }
  const { host, owner, repo, number } = address;
  const { apiUrl, token } = endpointFor(host);
  const client = new GitHubClient({ apiUrl, token: isAnonymous ? undefined : token });
  const path = `/repos/${owner}/${repo}/issues/${number}`;
  const issue = await client.request(path, issueSchema, { signal });
  const parts = [issueText(issue)];
  // Without a token, an hour allows only 60 requests.
  if (issue.comments !== 0) {
    for await (const { body, user } of client.list(`${path}/comments`, commentSchema, signal)) {
      if (body && user?.type !== "Bot" && !body.startsWith(COMMENT_MARKER)) parts.push(body);
    }
  }
  return { report: parts.join("\n\n"), owner, repo, number };
}
