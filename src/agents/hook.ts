// A prompt hook of Claude Code, Codex or Gemini CLI. All three send and take the same JSON.
import { realpathSync } from "node:fs";
import * as z from "zod/mini";
import { isHomeOrAbove } from "../base/home.ts";
import { parseJson } from "../base/json.ts";
import type { Context } from "../context/context.ts";
import { type Localizer, open } from "../localize/localizer.ts";
import { locate } from "../repository/locate.ts";
import { isReport } from "./is-report.ts";

/** Claude Code takes 10,000 characters, and Codex 2,500 tokens. A token is counted as four bytes at most. */
const MAX_TOKENS = 2400;
/** Where even the best file has less than this chance, the context misleads more often than it helps. */
const LEAST_CONFIDENCE = 0.3;

const event = z.object({ hook_event_name: z.string(), cwd: z.optional(z.string()), prompt: z.optional(z.string()) });

export type HookEvent = z.output<typeof event> & { readonly cwd: string };

/** The event, if it calls for any work: the start of a session, or a report. */
export function readEvent(json: string): HookEvent | undefined {
  const { cwd = ".", ...rest } = parseJson(json, event, "The hook's input");
  const isWanted = rest.hook_event_name === "SessionStart" || isReport(rest.prompt ?? "");
  return isWanted ? { ...rest, cwd: realpathSync(cwd) } : undefined;
}

export function isWorthAdding({ confidence, isVague }: Context): boolean {
  return !isVague && (confidence ?? 0) >= LEAST_CONFIDENCE;
}

/** Runs some work on an open repository. */
type Lender = <T>(source: { repo: string }, work: (localizer: Localizer) => Promise<T>) => Promise<T>;

/** What to print for an event, however long that takes. At a session's start it only brings the index up to date. */
export async function answerEvent(
  { hook_event_name: hookEventName, cwd, prompt }: HookEvent,
  lend: Lender = async (source, work) => work(await open(source)),
): Promise<string | undefined> {
  const { root } = await locate(cwd);
  // A home folder may be a repository of settings, with projects in it.
  const repo = isHomeOrAbove(root) ? cwd : root;
  if (isHomeOrAbove(repo)) return undefined;
  if (prompt === undefined) return void (await lend({ repo }, (localizer) => localizer.index()));
  const context = await lend({ repo }, (localizer) => localizer.context({ report: prompt, maxTokens: MAX_TOKENS }));
  if (!isWorthAdding(context)) return undefined;
  return JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: context.text } });
}
