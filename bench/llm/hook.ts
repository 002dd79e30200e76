import { answerEvent } from "../../src/agents/hook.ts";
import { isReport } from "../../src/agents/is-report.ts";
import { readPrompts } from "../../test/agents/prompts.ts";
import { share } from "./issues.ts";

/** How often the hook takes a prompt for a report, and in each checkout how often it then speaks on any other. */
export async function measureHook(file: string, checkouts: readonly string[]): Promise<void> {
  const prompts = readPrompts(file);
  const [reports, others] = [true, false].map((label) => prompts.filter((one) => one.isReport === label));
  console.log(`Reports that are taken for one: ${share(reports!.map(({ prompt }) => isReport(prompt)))}`);
  console.log(`Other prompts that are: ${share(others!.map(({ prompt }) => isReport(prompt)))}`);
  for (const cwd of checkouts) {
    const speaks: boolean[] = [];
    for (const { prompt } of others!) {
      speaks.push(
        isReport(prompt) && (await answerEvent({ hook_event_name: "UserPromptSubmit", cwd, prompt })) !== undefined,
      );
    }
    console.log(`Other prompts that get context in ${cwd}: ${share(speaks)}`);
  }
}
