import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Evidence } from "../../src/localize/result.ts";
import type { About } from "../../src/server/about.ts";
import { printable } from "../../src/text/printable.ts";
import { Problem } from "../notices.tsx";
import { inPageWords } from "../server/wording.ts";
import { isTyping, useEvent } from "../use-event.ts";
import { DropZone } from "./drop-zone.tsx";
import { takeFiles } from "./files.ts";
import { Options } from "./options.tsx";
import { titleOf, type UserQuestion } from "./question.ts";
import { ReportText } from "./report-text.tsx";
import type { Sheets } from "./sheets.ts";
import type { AskingState } from "./use-asking.ts";

interface Props {
  readonly repository: About;
  readonly sheets: Sheets;
  readonly asking: AskingState;
  readonly supporting: readonly Evidence[];
  readonly lit?: Evidence;
}

export function ReportPane({ repository, sheets, asking, supporting, lit }: Props) {
  const { question, answer } = sheets.current;
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);

  // The evidence's offsets fit only the text that was ranked.
  const isRanked = question.report === answer?.question.report;
  const supportingSpans = useMemo(
    () => (isRanked ? supporting.flatMap(({ reportSpans }) => reportSpans) : []),
    [isRanked, supporting],
  );
  const litSpans = useMemo(() => (isRanked && lit ? lit.reportSpans : []), [isRanked, lit]);

  useEvent("keydown", (event) => {
    const { key, shiftKey, target } = event;
    const isCommand = (event.ctrlKey || event.metaKey) && !document.querySelector("dialog[open]");
    const meansReport = target === box.current || !isTyping(event);
    if (isCommand && key === "Enter") asking.rank();
    else if (isCommand && key === "z" && !shiftKey && meansReport && sheets.canUndo) sheets.undo();
    else if (key === "/" && !isTyping(event)) box.current?.focus();
    else return;
    event.preventDefault();
  });

  const take = (files: File[]) =>
    takeFiles(files, sheets, repository.runs).then(
      ([warning]) => warning && asking.complain(inPageWords(warning)),
      (error) => asking.complain(error.message),
    );

  function clear() {
    sheets.replace({ report: "", coverage: [] });
    box.current?.focus();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    asking.rank();
  }

  return (
    <form class="panel report" onSubmit={submit}>
      <header>
        <h2>Report</h2>
        <Recent sheets={sheets} />
        {sheets.canUndo && (
          <button type="button" class="quiet" title="Bring the last report back" onClick={() => sheets.undo()}>
            Undo
          </button>
        )}
        <button type="button" class="quiet" disabled={question.report === ""} onClick={clear}>
          Clear
        </button>
        <label class="button quiet">
          Open a file
          <input
            type="file"
            class="unseen"
            multiple
            onChange={({ currentTarget: input }) => take([...input.files!]).then(() => (input.value = ""))}
          />
        </label>
      </header>
      <ReportText
        {...{ box, text: question.report, supporting: supportingSpans, lit: litSpans }}
        onType={(report) => sheets.edit({ report })}
        onReplace={(report) => sheets.replace({ report })}
      />
      <Problem message={asking.problem} />
      <footer>
        <Options repository={repository} question={question} onEdit={(change) => sheets.edit(change)} />
        {/* Stop stands beside Rank, where the second half of a double click cannot hit it. */}
        <span class="actions">
          {asking.isPending && (
            <button type="button" class="button" onClick={asking.stop}>
              Stop
            </button>
          )}
          <button type="submit" class="primary" title="Ctrl+Enter">
            Rank
          </button>
        </span>
      </footer>
      <DropZone onFiles={take} />
    </form>
  );
}

function Recent({ sheets }: { sheets: Sheets }) {
  const { recent } = sheets;
  return (
    recent.length > 0 && (
      <select
        class="quiet"
        aria-label="Recent"
        value=""
        onChange={(event) => sheets.open(Number(event.currentTarget.value))}
      >
        <option value="" hidden>
          Recent
        </option>
        {recent.map(({ id, question }) => (
          <option key={id} value={id}>
            {describe(question)}
          </option>
        ))}
      </select>
    )
  );
}

function describe(question: UserQuestion): string {
  const { rev, since, coverage } = question;
  const parts = [titleOf(question), rev && `at ${rev}`, since && `since ${since}`, coverage[0]?.name];
  return printable(parts.filter(Boolean).join(" · "));
}
