import { Fragment } from "preact";
import { isUnit } from "../../src/format/hit.ts";
import type { Evidence } from "../../src/localize/result.ts";
import type { About } from "../../src/server/about.ts";
import { CodeView } from "../code/code-view.tsx";
import { follow } from "../code/follow.ts";
import { type Editor, editorLink, githubLink } from "../code/links.ts";
import type { UserQuestion } from "../question/question.ts";
import { useReply } from "../server/use-reply.ts";
import { inPageWords } from "../server/wording.ts";
import { useReturns } from "../use-event.ts";
import { Wrapping } from "../wrapping.tsx";
import { fullPath } from "./answer.ts";
import { HitName } from "./hit-summary.tsx";
import { Reasons } from "./reasons.tsx";
import { figure } from "./strength.ts";
import type { Shown } from "./use-shown.ts";

interface Props {
  readonly shown: Shown;
  readonly supporting: readonly Evidence[];
  readonly lit?: Evidence;
  readonly repository: About;
  /** Of the ranking, as `commit` is. */
  readonly question: UserQuestion;
  readonly commit: string | null;
  readonly editor: Editor;
  readonly onPoint: (evidence?: Evidence) => void;
}

export function Detail({ shown, supporting, lit, repository, question, commit, editor, onPoint }: Props) {
  const { hit, text, rank, unranked } = shown;
  const { checkout, github } = repository;
  const now = useReply(
    (signal) =>
      text !== undefined && (checkout || github) ? follow(hit.path, text, question, commit, signal) : undefined,
    [hit.path, text, commit],
    [hit, useReturns()],
  ).value;
  const inEditor = checkout && now?.inCheckout && editorLink(editor, checkout, hit, now.inCheckout);
  const onGitHub = github && commit && now?.inCommit && githubLink(github, commit, hit, now.inCommit);

  return (
    // Another hit, or the same in another ranking, starts with nothing lit, unfolded or scrolled.
    <Fragment key={hit}>
      <header>
        <h2>
          <HitName hit={hit} />
        </h2>
        {rank && (
          <span class="standing">
            #{rank} · {hit.confidence === null && "score "}
            <b>{figure(hit)}</b>
          </span>
        )}
        <p class="address">
          <Wrapping text={fullPath(hit) + (isUnit(hit) ? `:${hit.startLine}–${hit.endLine}` : "")} />
        </p>
        <span class="links">
          {inEditor && (
            <a class="button" href={inEditor}>
              Open in {editor}
            </a>
          )}
          {onGitHub && (
            <a class="button" href={onGitHub} target="_blank" rel="noreferrer">
              GitHub ↗
            </a>
          )}
        </span>
      </header>
      {unranked && <p class="notice plain">Not ranked: {inPageWords(unranked)}.</p>}
      <Reasons hit={hit} lit={lit} onPoint={onPoint} />
      {(text === undefined || now?.hasChanged) && (
        <p role="status" class="notice">
          {text === undefined
            ? "This file changed while it was ranked. Rank again to see its code."
            : "This file has changed since the ranking. Below is the code that was ranked."}
        </p>
      )}
      {text !== undefined && <CodeView hit={hit} text={text} supporting={supporting} lit={lit} />}
    </Fragment>
  );
}
