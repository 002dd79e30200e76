import { useMemo } from "preact/hooks";
import type { Hit } from "../../src/format/hit.ts";
import { requestFor, scopeOf, type UserQuestion } from "../question/question.ts";
import { ask } from "../server/api.ts";
import { type PendingReply, useReply } from "../server/use-reply.ts";
import { type Answer, textOf } from "./answer.ts";
import type { Row } from "./ranking.tsx";

/** A row of a list, or a file that was picked on the map and is in no list. */
export type Selection = Row | { readonly list: "files"; readonly position?: undefined; readonly path: string };

/** Some code, and where it stands. */
export interface Shown {
  readonly hit: Hit;
  readonly text: string | undefined;
  /** From 1. */
  readonly rank?: number;
  /** Why it has no rank. */
  readonly unranked?: string;
}

/** `question` is the answer's, or what the form holds if nothing has been ranked. */
export function useShown(
  selection: Selection,
  question: UserQuestion,
  answer: Answer | undefined,
): PendingReply<Shown> {
  const listed = useMemo(() => {
    if (!answer || selection.position === undefined) return undefined;
    const hit = answer.result[selection.list][selection.position];
    return hit && { hit, text: textOf(hit, answer.result), rank: selection.position + 1 };
  }, [answer, selection.list, selection.position]);

  const path = selection.position === undefined ? selection.path : undefined;
  const picked = useReply(
    (signal) => (path === undefined ? undefined : judge(path, question, answer !== undefined, signal)),
    [answer, path],
  );
  return listed ? { value: listed } : picked;
}

async function judge(path: string, question: UserQuestion, isAnswered: boolean, signal: AbortSignal): Promise<Shown> {
  const verdict = isAnswered ? await ask("why", { ...requestFor(question), path, sources: true }, signal) : undefined;
  if (verdict?.outcome === "ranked")
    return { hit: verdict.hit, text: textOf(verdict.hit, verdict), rank: verdict.rank };
  const { text } = await ask("source", { path, ...scopeOf(question) }, signal);
  return { hit: { path, score: 0, confidence: null, evidence: [] }, text, unranked: verdict?.reason };
}
