import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { readText } from "../base/read-file.ts";
import { COMMENT_MARKER } from "../github/issue.ts";
import { type WorkflowRun, workflowRunSchema } from "../github/workflow-run.ts";

const eventSchema = z.object({
  issue: z.optional(
    z.object({ number: z.int(), state: z.optional(z.string()), pull_request: z.optional(z.unknown()) }),
  ),
  workflow_run: z.optional(workflowRunSchema),
  comment: z.optional(z.object({ body: z.nullish(z.string()) })),
});

function required(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new WherefixError("invalid-option", `${name} is not set. Run this in a GitHub workflow, or set it.`);
}

/** `owner/name` */
export const repositoryName = () => required("GITHUB_REPOSITORY");

/** The web address of the workflow's repository. */
export function repositoryUrl(): string {
  const server = process.env.GITHUB_SERVER_URL || "https://github.com";
  return `${server.replace(/\/$/, "")}/${repositoryName()}`;
}

async function readEvent() {
  const file = required("GITHUB_EVENT_PATH");
  return parseJson(await readText(file), eventSchema, file);
}

/** The run of a pull request whose end started the workflow, unless it was cancelled or skipped. */
export async function runOfEvent(): Promise<WorkflowRun | undefined> {
  const { workflow_run: run } = await readEvent();
  const hasVerdict = run?.conclusion === "failure" || run?.conclusion === "success";
  return hasVerdict && run.event.startsWith("pull_request") ? run : undefined;
}

/** The number of the open issue that started the workflow, if there is one and wherefix's own comment did not. */
export async function issueOfEvent(): Promise<number | undefined> {
  const { issue, comment } = await readEvent();
  if (!issue || issue.pull_request || issue.state === "closed") return undefined;
  return comment?.body?.startsWith(COMMENT_MARKER) ? undefined : issue.number;
}
