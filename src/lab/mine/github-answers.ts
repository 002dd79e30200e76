import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { parseJson } from "../../base/json.ts";
import { readText } from "../../base/read-file.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { fingerprint } from "../../cache/file.ts";
import { GitHubClient } from "../../github/client.ts";
import { configuredEndpoint } from "../../github/endpoint.ts";
import { issueTexts } from "../../github/issue-texts.ts";
import type { Site } from "./site.ts";

/** The hourly limit is sat out, with a minute to spare. */
const PATIENCE = { maxWaitMs: 61 * 60_000, retries: 5 };

const pullSchema = z.object({
  number: z.int(),
  title: z.string(),
  body: z.nullish(z.string()),
  merged_at: z.nullish(z.string()),
  merge_commit_sha: z.nullish(z.string()),
});
const pageSchema = z.object({ items: z.array(pullSchema), next: z.optional(z.string()) });
const commitSchema = z.object({ commit: z.object({ message: z.string() }) });

export type Pull = z.output<typeof pullSchema>;
export type GitHubAnswers = Awaited<ReturnType<typeof gitHubAnswers>>;

/** What mining asks GitHub. Each answer is kept in the site's notes, so that a resumed run spends no request on it. */
export async function gitHubAnswers({ name, notes, control: { signal, onProgress } }: Site) {
  const onLimit = (wait: number) => {
    const notice = `GitHub's rate limit is used up for ${Math.ceil(wait / 1000)} s. It is safe to stop and run again.`;
    onProgress?.({ stage: "Waiting for GitHub", done: 0, total: 1, notice });
  };
  const client = new GitHubClient(configuredEndpoint(), { ...PATIENCE, onLimit });
  const textOf = await issueTexts(name, signal, client);

  async function noted<T>(question: string, schema: z.ZodMiniType<T>, ask: () => Promise<T>): Promise<T> {
    const file = join(notes, `${fingerprint(question)}.json`);
    if (existsSync(file)) return parseJson(await readText(file), schema, file);
    const answer = await ask();
    await writeAtomically(file, JSON.stringify(answer));
    return answer;
  }

  return {
    /** Newest first. One that is closed meanwhile pushes others onto the next page, where they are passed over. */
    async *mergedPulls(): AsyncGenerator<Pull> {
      const seen = new Set<number | string>();
      let next: string | undefined = `/repos/${name}/pulls?state=closed&sort=created&direction=desc`;
      while (next && !seen.has(next)) {
        const address: string = next;
        seen.add(address);
        const page = await noted(address, pageSchema, () => client.page(address, pullSchema, signal));
        yield* page.items.filter(({ number, merged_at }) => merged_at && !seen.has(number) && seen.add(number));
        next = page.next;
      }
    },
    commitMessages: (pull: number) =>
      noted(`commits ${pull}`, z.array(z.string()), async () => {
        const messages: string[] = [];
        for await (const { commit } of client.list(`/repos/${name}/pulls/${pull}/commits`, commitSchema, signal)) {
          messages.push(commit.message);
        }
        return messages;
      }),
    /** Empty for a pull request's number, or a deleted issue's. */
    issueText: (issue: number) => noted(`issue ${issue}`, z.string(), async () => (await textOf(issue)) ?? ""),
  };
}
