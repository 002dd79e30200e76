import type { Ref } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Span } from "../../src/text/span.ts";
import { joined, pieces } from "../marks.ts";
import { reveal } from "../reveal.ts";
import { asTyped } from "./question.ts";

/** A text box takes seconds to lay out more than this, so a longer report is shown in excerpts. */
export const MAX_WHOLE_REPORT = 100_000;
const EXCERPT_MARGIN = 120;

interface MarkedText {
  readonly text: string;
  readonly supporting: readonly Span[];
  readonly lit: readonly Span[];
}

interface Props extends MarkedText {
  readonly box: Ref<HTMLTextAreaElement>;
  readonly onType: (text: string) => void;
  /** For a change that the text box does not see, and so cannot undo. */
  readonly onReplace: (text: string) => void;
}

/** The report in a text box, over a copy of itself that carries the marks. */
export function ReportText({ box, onType, onReplace, ...marked }: Props) {
  const { text, supporting, lit } = marked;
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(pane.current, "mark"), [supporting]);
  useLayoutEffect(() => reveal(pane.current, "mark.lit"), [lit]);

  function paste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= MAX_WHOLE_REPORT) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.target as HTMLTextAreaElement;
    onReplace(text.slice(0, selectionStart) + asTyped(pasted) + text.slice(selectionEnd));
  }

  if (text.length > MAX_WHOLE_REPORT) {
    return (
      <div class="report-text" ref={pane}>
        <Excerpts {...marked} />
      </div>
    );
  }
  return (
    <div class="report-text" ref={pane}>
      <div class="layers">
        {/* The final space gives a last, empty line its height. */}
        <pre aria-hidden="true">
          <Marked {...marked} />{" "}
        </pre>
        <textarea
          ref={box}
          aria-label="Report"
          placeholder="Paste an issue or its URL, a traceback or a log. You can also drop a file here, or a failing test's coverage."
          spellcheck={false}
          value={text}
          onInput={(event) => onType(event.currentTarget.value)}
          onPaste={paste}
        />
      </div>
    </div>
  );
}

export function Marked({
  text,
  supporting,
  lit,
  range = { start: 0, end: text.length },
}: MarkedText & { range?: Span }) {
  return pieces(range, supporting, lit).map(({ start, end, mark }) =>
    mark ? (
      <mark key={start} class={mark}>
        {text.slice(start, end)}
      </mark>
    ) : (
      text.slice(start, end)
    ),
  );
}

export function Excerpts(marked: MarkedText) {
  const { text, supporting, lit } = marked;
  const around = [{ start: 0, end: EXCERPT_MARGIN }, ...supporting, ...lit].map(({ start, end }) => ({
    start: Math.max(0, start - EXCERPT_MARGIN),
    end: Math.min(text.length, end + EXCERPT_MARGIN, start + 10 * EXCERPT_MARGIN),
  }));
  return (
    <div class="excerpts">
      <p class="notice">This report is too long to show here. All of it is ranked; these are excerpts.</p>
      {joined(around).map((range) => (
        <pre key={range.start}>
          <Marked {...marked} range={range} />
        </pre>
      ))}
    </div>
  );
}
