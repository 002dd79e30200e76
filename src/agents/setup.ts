// Adds the hook and the skill to a coding agent's own settings, which lie outside any repository.

import { existsSync } from "node:fs";
import { rm, rmdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
// The package's main file is a UMD module, which cannot be bundled.
import { applyEdits, modify, type ParseError, parse } from "jsonc-parser/lib/esm/main.js";
import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { readText } from "../base/read-file.ts";
import { validate } from "../base/validate.ts";
import { writeAtomically } from "../base/write-file.ts";
import type { AgentName } from "../options/llm.ts";
import { quoted } from "../text/shell-word.ts";

interface Client {
  readonly settings: string;
  readonly skills: string;
  readonly promptEvent: string;
  /** The field that names a hook to the user. It also tells ours from others. */
  readonly label: string;
}

function clientOf(agent: AgentName): Client {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME } = process.env;
  const claude = CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  const gemini = join(GEMINI_CLI_HOME || homedir(), ".gemini");
  const codex = CODEX_HOME || join(homedir(), ".codex");
  const usual = { promptEvent: "UserPromptSubmit", label: "statusMessage" };
  return {
    claude: { ...usual, settings: join(claude, "settings.json"), skills: join(claude, "skills") },
    codex: { ...usual, settings: join(codex, "hooks.json"), skills: join(codex, "skills") },
    gemini: {
      promptEvent: "BeforeAgent",
      label: "name",
      settings: join(gemini, "settings.json"),
      skills: join(gemini, "skills"),
    },
  }[agent];
}

/** A file before and after. It has no text where it does not exist. */
export interface FileUpdate {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

const NAME = "wherefix";

const group = z.object({ hooks: z.optional(z.array(z.record(z.string(), z.unknown()))) });
const settingsSchema = z.object({ hooks: z.optional(z.record(z.string(), z.unknown())) });

const textAt = async (path: string) => (existsSync(path) ? readText(path) : undefined);

/** A command that any shell runs, whether or not wherefix is on the agent's `PATH`. */
export function hookCommand(program: string): string {
  return `node ${quoted(process.platform === "win32" ? program.replaceAll("\\", "/") : program)} hook`;
}

/** An edit formats the lines around it again, so it must indent as the file does. */
function formattingOf(text: string) {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return { formattingOptions: { insertSpaces: !indent.includes("\t"), tabSize: indent.length } };
}

/** The settings with our hook for `event`, or without `command` with none. Comments and layout are kept. */
function withHook(text: string, { settings, label }: Client, event: string, command: string | undefined): string {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new WherefixError("invalid-data", `${settings} is not valid JSON. Mend it first.`);
  const { hooks = {} } = validate(settingsSchema, value, settings, "invalid-data");
  const groups = validate(z.array(group), hooks[event] ?? [], `${settings}, at ${event}`, "invalid-data");
  const edited = (path: (string | number)[], content: unknown) =>
    applyEdits(text, modify(text, ["hooks", event, ...path], content, formattingOf(text)));

  const isOurs = (hook: Record<string, unknown>) => hook[label] === NAME;
  const at = groups.findIndex(({ hooks }) => hooks?.some(isOurs));
  if (at < 0) return command ? edited([-1], { hooks: [{ type: "command", command, [label]: NAME }] }) : text;
  const siblings = groups[at]!.hooks!;
  const own = [at, "hooks", siblings.findIndex(isOurs)];
  if (command) return edited([...own, "command"], command);
  return edited(siblings.length > 1 ? own : groups.length > 1 ? [at] : [], undefined);
}

/** What must change for an agent to run `command` as its hook; without a command, for it to have nothing of ours. */
export async function plannedChanges(agent: AgentName, command: string | undefined): Promise<FileUpdate[]> {
  const client = clientOf(agent);
  const before = await textAt(client.settings);
  const start = before?.trim() ? before : "{}\n";
  const after = ["SessionStart", client.promptEvent].reduce(
    (text, event) => withHook(text, client, event, command),
    start,
  );
  const skill = join(client.skills, NAME, "SKILL.md");
  const shipped = createRequire(import.meta.url).resolve("#plugin/skills/wherefix/SKILL.md");
  return [
    { path: client.settings, before, after: after === start ? before : after },
    { path: skill, before: await textAt(skill), after: command && (await readText(shipped)) },
  ].filter((change) => change.before !== change.after);
}

export async function applyChanges(changes: readonly FileUpdate[]): Promise<void> {
  for (const { path, after } of changes) await (after === undefined ? removeSkill(path) : writeAtomically(path, after));
}

/** Its folder goes too, unless the user has put more into it. */
async function removeSkill(path: string): Promise<void> {
  await rm(path);
  await rmdir(dirname(path)).catch(() => {});
}
