import type { About } from "../../src/server/about.ts";
import { difference, scopeOf, type UserQuestion } from "../question/question.ts";
import { ask } from "../server/api.ts";
import { useReply } from "../server/use-reply.ts";
import { Share } from "../share/share.tsx";
import { useReturns } from "../use-event.ts";
import { type Answer, versionOf } from "./answer.ts";

interface Props {
  readonly repository: About;
  readonly answer: Answer;
  /** What the form holds now. */
  readonly question: UserQuestion;
  /** Each new one is an occasion to look at the repository again. */
  readonly selection: unknown;
  readonly isPending: boolean;
  readonly onRank: () => void;
}

/** Says what the ranking is for, or else why it is out of date. */
export function AnswerBar({ repository, answer, question, selection, isPending, onRank }: Props) {
  const { rev } = scopeOf(answer.question);
  const head = useReply((signal) => ask("head", { rev }, signal), [answer], [selection, useReturns()]).value;
  const hasMoved = head?.commit && (head.commit !== answer.result.commit || head.branch !== answer.branch);
  const changed = difference(question, answer.question) ?? (hasMoved ? "The branch" : undefined);

  return (
    <section class={`answer-bar ${changed ? "outdated" : ""}`} aria-label="Answer">
      <p role="status">
        {changed && <b>{changed} has changed since this ranking. </b>}
        {changed ? "It is" : "Ranked"} for {versionOf(answer, repository)}.
      </p>
      {changed && !isPending && (
        <button type="button" class="button" onClick={onRank}>
          Rank again
        </button>
      )}
      <Share repository={repository} answer={answer} />
    </section>
  );
}
