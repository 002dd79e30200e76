import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { GitHubClient } from "./client.ts";
import { issueSchema, issueText } from "./issue.ts";

/**
 * Reads the issues of `OWNER/NAME` without their comments, which in a closed issue often give the fix away. A number
 * that is a pull request's, or nothing's, has no text.
 */
export async function issueTexts(name: string, signal?: AbortSignal, client = new GitHubClient()) {
  if (!/^[\w-]+\/[\w.-]+$/.test(name)) {
    throw new WherefixError("invalid-option", `${JSON.stringify(name)} is not a GitHub repository. Give OWNER/NAME.`);
  }
  // A private or mistyped repository would otherwise look like one whose issues are all gone.
  await client.request(`/repos/${name}`, z.unknown(), { signal });
  return async (number: number): Promise<string | undefined> => {
    try {
      const issue = await client.request(`/repos/${name}/issues/${number}`, issueSchema, { signal });
      return issue.pull_request ? undefined : issueText(issue);
    } catch (error) {
      if (error instanceof WherefixError && error.code === "not-found") return undefined;
      throw error;
    }
  };
}
