import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Hit, isPlace, isUnit } from "../../src/format/hit.ts";
import type { Evidence } from "../../src/localize/result.ts";
import { count } from "../../src/text/count.ts";
import { printable } from "../../src/text/printable.ts";
import type { Span } from "../../src/text/span.ts";
import { reveal, startAt } from "../reveal.ts";
import { stretches } from "./folds.ts";
import { highlight } from "./highlight.ts";

const LINES_PER_CLICK = 200;

interface Props {
  readonly hit: Hit;
  readonly text: string;
  readonly supporting: readonly Evidence[];
  readonly lit?: Evidence;
}

const focusOf = (hit: Hit) => (isPlace(hit) ? hit.focus : []);

export function CodeView(props: Props) {
  const { hit, lit } = props;
  const [opened, setOpened] = useState<readonly Span[]>([]);
  const pane = useRef<HTMLElement>(null);
  const focus = focusOf(hit);
  const goTo = (line: number) => reveal(pane.current, `[data-line="${line}"]`);
  useLayoutEffect(() => {
    if (isUnit(hit)) startAt(pane.current!, `[data-line="${hit.startLine - 1}"]`);
    else reveal(pane.current, ".line.supporting");
    if (focus[0]) goTo(focus[0]);
  }, [hit]);
  useLayoutEffect(() => reveal(pane.current, ".line.lit"), [lit]);

  return (
    <>
      {focus.length > 0 && (
        <p class="focus-lines hint">
          Likeliest lines
          {focus.map((line) => (
            <button key={line} type="button" onClick={() => goTo(line)}>
              {line}
            </button>
          ))}
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <section class="code" ref={pane} aria-label="Code" tabIndex={0}>
        <Listing {...props} opened={opened} onOpen={(span) => setOpened([...opened, span])} />
      </section>
    </>
  );
}

/** Without `onOpen`, what is folded is left out. */
export function Listing(props: Props & { opened?: readonly Span[]; onOpen?: (span: Span) => void }) {
  const { hit, text, supporting, lit, opened = [], onOpen } = props;
  const lines = useMemo(() => highlight(text, hit.path), [text, hit.path]);
  const cited = new Set(supporting.flatMap((evidence) => evidence.lines));
  const litLines = new Set(lit?.lines);

  function line(number: number) {
    const marks = [
      litLines.has(number) ? "lit" : cited.has(number) && "supporting",
      focusOf(hit).includes(number) && "focus",
      isUnit(hit) && (number < hit.startLine || number > hit.endLine) && "outside",
    ];
    return (
      <div key={number} class={["line", ...marks].filter(Boolean).join(" ")} data-line={number}>
        <code>
          {lines[number - 1]!.map(({ text, kind }, at) => (
            <span key={at} data-token={kind}>
              {text.split("\t").map(printable).join("\t")}
            </span>
          ))}
        </code>
      </div>
    );
  }

  function fold({ start, end }: Span) {
    const size = Math.min(end - start, LINES_PER_CLICK);
    const part = start === 1 ? { start: end - size, end } : { start, end: start + size };
    return (
      <button key={`fold ${start}`} type="button" class="fold" disabled={!onOpen} onClick={() => onOpen?.(part)}>
        ⋯ {count(end - start, "more line")}
      </button>
    );
  }

  return (
    <div>
      {stretches(hit, lines.length, opened).flatMap(({ start, end, isFolded }) =>
        isFolded ? fold({ start, end }) : Array.from({ length: end - start }, (_, at) => line(start + at)),
      )}
    </div>
  );
}
