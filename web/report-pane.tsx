import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { decode } from "../src/base/decode.ts";
import { MAX_REPORT_BYTES, reportTooLarge } from "../src/base/limits.ts";
import { isIssueUrl } from "../src/github/issue-url.ts";
import type { Evidence } from "../src/localize/result.ts";
import type { About } from "../src/server/about.ts";
import type { Scope } from "./api.ts";
import { ReportText } from "./report-text.tsx";

export interface Question {
  readonly report: string;
  readonly history: boolean;
  readonly scope: Scope;
}

interface Props {
  readonly repository: About;
  /** The text that the evidence's offsets refer to. */
  readonly answered?: string;
  readonly supporting: readonly Evidence[];
  readonly lit?: Evidence;
  readonly isPending: boolean;
  readonly error?: Error;
  /** Without a question, it cancels the one that is running. */
  readonly onAsk: (question?: Question) => void;
}

export function ReportPane({ repository, answered, supporting, lit, isPending, error, onAsk }: Props) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);

  const isCurrent = text === answered;
  const supportingSpans = useMemo(
    () => (isCurrent ? supporting.flatMap(({ reportSpans }) => reportSpans) : []),
    [isCurrent, supporting],
  );
  const litSpans = useMemo(() => (isCurrent && lit ? lit.reportSpans : []), [isCurrent, lit]);
  const message = problem ?? error?.message;

  function edit(next: string) {
    setProblem(undefined);
    // A text box drops carriage returns, which would shift every offset.
    setText(next.replace(/\r\n?/g, "\n"));
  }

  async function load(file?: File) {
    if (!file) return;
    if (file.size <= MAX_REPORT_BYTES) return edit(decode(new Uint8Array(await file.arrayBuffer())));
    setProblem(reportTooLarge().message);
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (isIssueUrl(text)) return setProblem("This page fetches nothing. Paste the issue's text, or run: wherefix URL");
    const fields = new FormData(form.current!);
    const rev = String(fields.get("rev")).trim() || undefined;
    setProblem(undefined);
    onAsk({ report: text, history: fields.has("history"), scope: { rev, tests: fields.has("tests") } });
  }

  useEffect(() => {
    box.current?.focus();
    function shortcut(event: KeyboardEvent) {
      const isTyping = (event.target as Element).matches("textarea, input, select");
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.current?.requestSubmit();
      else if (event.key === "/" && !isTyping) box.current?.focus();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, []);

  return (
    <form
      class="panel report"
      ref={form}
      onSubmit={submit}
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        const file = event.dataTransfer?.files[0];
        if (file) event.preventDefault();
        void load(file);
      }}
    >
      <header>
        <h2>Report</h2>
        {answered !== undefined && !isCurrent && !isPending && <span class="hint">edited since it was ranked</span>}
        <label class="button quiet">
          Open a file
          <input
            type="file"
            class="unseen"
            onChange={({ currentTarget: input }) => load(input.files?.[0]).then(() => (input.value = ""))}
          />
        </label>
        <button type="button" class="quiet" disabled={text === ""} onClick={() => edit("")}>
          Clear
        </button>
      </header>
      <ReportText text={text} supporting={supportingSpans} lit={litSpans} box={box} onText={edit} />
      {message && (
        <p role="alert" class="notice error">
          {message}
        </p>
      )}
      <footer>
        <input
          name="rev"
          aria-label="Revision"
          title="A branch, tag or commit"
          spellcheck={false}
          placeholder={`At: ${repository.rev ?? (repository.checkout ? "working tree" : "HEAD")}`}
        />
        <label title="Let test code into the main lists">
          <input type="checkbox" name="tests" defaultChecked={repository.tests} /> Tests
        </label>
        <label title="Use past commits as evidence">
          <input type="checkbox" name="history" defaultChecked={repository.history} /> History
        </label>
        {isPending ? (
          <button key="stop" type="button" class="action" onClick={() => onAsk()}>
            Stop
          </button>
        ) : (
          <button key="rank" type="submit" class="action primary" title="Ctrl+Enter">
            Rank
          </button>
        )}
      </footer>
    </form>
  );
}
