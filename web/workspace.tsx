import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Evidence } from "../src/localize/result.ts";
import type { About } from "../src/server/about.ts";
import { type Answer, fullPath } from "./answer/answer.ts";
import { AnswerBar } from "./answer/answer-bar.tsx";
import { Detail } from "./answer/detail.tsx";
import { Ranking } from "./answer/ranking.tsx";
import { reasonsOf } from "./answer/reasons.tsx";
import { type Selection, useShown } from "./answer/use-shown.ts";
import type { Editor } from "./code/links.ts";
import { RepositoryMap } from "./map/repository-map.tsx";
import { Problem } from "./notices.tsx";
import { blankQuestion } from "./question/question.ts";
import { ReportPane } from "./question/report-pane.tsx";
import { isAnswered } from "./question/sheets.ts";
import { useAsking } from "./question/use-asking.ts";
import { useSheets } from "./question/use-sheets.ts";
import { bringIntoView } from "./reveal.ts";
import { Welcome } from "./welcome.tsx";

const FIRST: Selection = { list: "places", position: 0 };

export function Workspace({ repository, editor }: { repository: About; editor: Editor }) {
  const sheets = useSheets(repository);
  const asking = useAsking(sheets);
  const { question, answer } = sheets.current;
  const answered = answer?.question ?? blankQuestion(repository);

  const [choice, setChoice] = useState<{ answer?: Answer; selection: Selection }>();
  const selection = choice && choice.answer === answer ? choice.selection : FIRST;
  const { value: shown, error } = useShown(selection, answered, answer);
  const supporting = useMemo(() => (shown ? reasonsOf(shown.hit).pros : []), [shown]);
  const [pointed, setPointed] = useState<{ at: unknown; evidence?: Evidence }>();
  const lit = pointed?.at === shown ? pointed?.evidence : undefined;

  // On a narrow screen the panels stand one below the other. Whoever is typing on stays where they are.
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => void (isAnswered(sheets.current) && bringIntoView(main.current, ".answer-bar")), [answer]);

  const select = (next: Selection) => setChoice({ answer, selection: next });

  function open(next: Selection) {
    select(next);
    requestAnimationFrame(() => bringIntoView(main.current, ".detail"));
  }

  function pickFile(path: string) {
    const position = answer?.result.files.findIndex((file) => fullPath(file) === path) ?? -1;
    open(position < 0 ? { list: "files", path } : { list: "files", position });
  }

  return (
    <main ref={main} class="workspace" aria-busy={asking.isPending}>
      <ReportPane {...{ repository, sheets, asking, supporting, lit }} />
      {answer && (
        <>
          <AnswerBar
            {...{ repository, answer, question, selection }}
            isPending={asking.isPending}
            onRank={asking.rank}
          />
          <Ranking {...selection} result={answer.result} github={repository.github} onSelect={select} onOpen={open} />
        </>
      )}
      {answer || selection !== FIRST ? (
        <section class="panel detail" aria-label="Selected hit">
          <Problem message={error?.message} />
          {shown && (
            <Detail
              {...{ shown, supporting, lit, repository, editor }}
              question={answered}
              commit={answer?.result.commit ?? null}
              onPoint={(evidence) => setPointed({ at: shown, evidence })}
            />
          )}
        </section>
      ) : (
        <Welcome />
      )}
      <RepositoryMap answer={answer} selected={shown && fullPath(shown.hit)} onPick={pickFile} />
    </main>
  );
}
