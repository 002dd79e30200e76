import { useMemo, useState } from "preact/hooks";
import type { Hit } from "../src/format/hit.ts";
import type { Evidence, Result } from "../src/localize/result.ts";
import type { About } from "../src/server/about.ts";
import { ask } from "./api.ts";
import { Detail } from "./detail.tsx";
import type { Editor } from "./links.ts";
import { type Place, Ranking } from "./ranking.tsx";
import { type Question, ReportPane } from "./report-pane.tsx";
import { RepositoryMap } from "./repository-map.tsx";
import { useAnswer } from "./use-answer.ts";
import { Welcome } from "./welcome.tsx";

/** Enough to shade the map; below this, confidences round to nothing. */
const TOP = 30;

/** A place in a list, or a file that was picked on the map and is in no list. */
type Selection = Place | { readonly list: "files"; readonly position?: undefined; readonly path: string };

export function Workspace({ repository, editor }: { repository: About; editor: Editor }) {
  const [question, setQuestion] = useState<Question>();
  const [choice, setChoice] = useState<{ result: Result; selection: Selection }>();
  const [pointed, setPointed] = useState<Evidence>();

  const ranking = useAnswer(
    (signal) =>
      question &&
      ask("localize", { ...requestFor(question), top: TOP }, signal).then((result) => ({ question, result })),
    [question],
  );
  const { result, question: answered } = ranking.value ?? {};
  const selection = choice && choice.result === result ? choice.selection : firstPlace(result);

  const unlisted = selection.position === undefined ? selection.path : undefined;
  const why = useAnswer(
    (signal) => (answered && unlisted ? ask("why", { ...requestFor(answered), path: unlisted }, signal) : undefined),
    [answered, unlisted],
  );
  const judged = why.value?.outcome === "ranked" ? why.value.hit : why.value;
  const verdict = judged?.path === unlisted && !why.isPending ? why.value : undefined;
  const standing =
    selection.position !== undefined
      ? { hit: result?.[selection.list][selection.position], rank: selection.position + 1 }
      : verdict?.outcome === "ranked"
        ? verdict
        : undefined;
  const hit: Hit | undefined = standing?.hit;
  const supporting = useMemo(() => hit?.evidence.filter(({ weight }) => weight > 0) ?? [], [hit]);
  const lit = pointed && hit?.evidence.includes(pointed) ? pointed : undefined;

  function select(next: Selection) {
    setPointed(undefined);
    if (result) setChoice({ result, selection: next });
  }

  function pickFile(path: string) {
    const position = result?.files.findIndex((file) => file.path === path) ?? -1;
    select(position < 0 ? { list: "files", path } : { list: "files", position });
  }

  return (
    <main aria-busy={ranking.isPending}>
      <ReportPane
        repository={repository}
        answered={answered?.report}
        supporting={supporting}
        lit={lit}
        isPending={ranking.isPending}
        error={ranking.error}
        onAsk={setQuestion}
      />
      {result && answered ? (
        <>
          <Ranking result={result} list={selection.list} position={selection.position} onSelect={select} />
          <section class="panel detail" aria-label="Selected hit">
            {hit && standing ? (
              <Detail
                {...{ hit, supporting, lit, repository, editor }}
                rank={standing.rank}
                commit={result.commit}
                scope={answered.scope}
                onPoint={setPointed}
              />
            ) : (
              <p class="empty">
                {verdict?.outcome === "left-out"
                  ? `${verdict.path}: ${verdict.reason}`
                  : unlisted && why.error?.message}
              </p>
            )}
          </section>
        </>
      ) : (
        <Welcome />
      )}
      <RepositoryMap
        scope={answered?.scope}
        ranked={result?.files}
        selected={hit?.path ?? unlisted}
        onPick={pickFile}
      />
    </main>
  );
}

const requestFor = ({ report, history, scope }: Question) => ({ report, history, ...scope });

/** A repository in a language without a grammar has files only. */
const firstPlace = (result?: Result): Place => ({
  list: result?.functions.length ? "functions" : "files",
  position: 0,
});
