import { realpathSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { Argument, type Command } from "commander";
import { structuredPatch } from "diff";
import { applyChanges, type FileUpdate, hookCommand, plannedChanges } from "../../agents/setup.ts";
import { AGENTS, type AgentName } from "../../options/llm.ts";
import { printable } from "../../text/printable.ts";
import { withoutSecrets } from "../../text/secrets/secrets.ts";
import { examples } from "../help.ts";
import { note, print } from "../output.ts";

export function declare(command: Command): void {
  command
    .addArgument(new Argument("<agent>").choices(AGENTS))
    .option("--yes", "write without asking")
    .option("--remove", "take the hook and the skill out again")
    .addHelpText("after", examples("wherefix setup claude", "wherefix setup gemini --remove --yes"))
    .action(setup);
}

async function setup(agent: AgentName, { yes, remove }: { yes?: boolean; remove?: boolean }): Promise<void> {
  const changes = await plannedChanges(agent, remove ? undefined : hookCommand(realpathSync(process.argv[1]!)));
  if (changes.length === 0) return note("There is nothing to change.");
  print(changes.map(shown).join("\n\n"));
  if (!yes && !(await isConfirmed())) return note("Nothing was written. Add --yes to write this.");
  await applyChanges(changes);
  const approval = agent === "codex" && !remove ? " Codex runs the hooks once you have trusted them under /hooks." : "";
  note(`Done. It holds from the next session on.${approval}`);
}

/** Only the lines that change, since those around them may hold keys. */
function shown({ path, before = "", after = "" }: FileUpdate): string {
  const { hunks } = structuredPatch(path, path, before, after, "", "", { context: 0 });
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => /^[+-]/.test(line));
  return [path, ...lines.map((line) => withoutSecrets(line.trimEnd()))].map(printable).join("\n");
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y/i.test(await terminal.question("Write this? [y/N] ").catch(() => ""));
  } finally {
    terminal.close();
  }
}
