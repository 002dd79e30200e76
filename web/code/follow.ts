import type { ResponseOf } from "../../src/server/operations.ts";
import { scopeOf, type UserQuestion } from "../question/question.ts";
import { ask, Refusal } from "../server/api.ts";

export type Whereabouts = ResponseOf<"follow">;

const GONE: Whereabouts = { hasChanged: true, inCheckout: null, inCommit: null };

/** What has become of a file's ranked `text`, and where its lines are in the working tree and in `commit`. */
export function follow(
  path: string,
  text: string,
  question: UserQuestion,
  commit: string | null,
  signal?: AbortSignal,
) {
  return ask("follow", { path, text, commit: commit ?? undefined, ...scopeOf(question) }, signal).catch((error) => {
    if (error instanceof Refusal && error.status === 404) return GONE;
    throw error;
  });
}
