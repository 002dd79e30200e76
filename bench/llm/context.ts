import { isWorthAdding } from "../../src/agents/hook.ts";
import { isReport } from "../../src/agents/is-report.ts";
import { mean } from "../../src/lab/evaluate/statistics.ts";
import { open } from "../../src/localize/localizer.ts";
import { mostTokens } from "../../src/models/chat/tokens.ts";
import type { QueryOptions } from "../../src/options/options.ts";
import { byRepository, readIssues, type Selection, share } from "./issues.ts";

/** How often `--format context` shows a line that the fix removes, or one after which it adds code. */
export async function measureContext(selection: Selection, options: QueryOptions & { maxTokens?: number }) {
  const { instances, clones } = await readIssues(selection);
  const outcomes: { hasLine: boolean; hasEveryPlace: boolean; tokens: number; wouldSpeak: boolean }[] = [];
  for await (const [repository, issues] of byRepository(instances, clones)) {
    const localizer = await open({ repo: repository.root });
    for (const { instance, commit, edits } of issues) {
      const context = await localizer.context({
        ...options,
        report: instance.problem_statement,
        rev: commit,
      });
      const areShown = edits.map((edit) =>
        context.shown.some(({ path, lines }) => path === edit.path && lines.some((line) => edit.lines.includes(line))),
      );
      outcomes.push({
        hasLine: areShown.some(Boolean),
        hasEveryPlace: areShown.every(Boolean),
        tokens: mostTokens(context.text),
        wouldSpeak: isReport(instance.problem_statement) && isWorthAdding(context),
      });
    }
  }
  console.log(`An edited line is in the context: ${share(outcomes.map(({ hasLine }) => hasLine))}`);
  console.log(`One of every edited place is: ${share(outcomes.map(({ hasEveryPlace }) => hasEveryPlace))}`);
  const spoken = outcomes.filter(({ wouldSpeak }) => wouldSpeak);
  console.log(`The hook would speak: ${share(outcomes.map(({ wouldSpeak }) => wouldSpeak))}`);
  console.log(`An edited line is in the context where it would: ${share(spoken.map(({ hasLine }) => hasLine))}`);
  console.log(`Tokens, mean: ${Math.round(mean(outcomes.map(({ tokens }) => tokens)))}`);
}
