import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Hit, isUnit } from "../src/format/hit.ts";
import type { Evidence } from "../src/localize/result.ts";
import { count } from "../src/text/count.ts";
import { printable } from "../src/text/printable.ts";
import type { Span } from "../src/text/span.ts";
import { stretches } from "./folds.ts";
import type { CodeLine } from "./highlight.ts";
import { reveal } from "./reveal.ts";

const LINES_PER_CLICK = 200;

interface Props {
  readonly hit: Hit;
  readonly lines: readonly CodeLine[];
  readonly supporting: readonly Evidence[];
  readonly lit?: Evidence;
}

export function CodeView({ hit, lines, supporting, lit }: Props) {
  const [opened, setOpened] = useState<readonly Span[]>([]);
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => reveal(pane.current, ".line.supporting"), [hit]);
  useLayoutEffect(() => reveal(pane.current, ".line.lit"), [lit]);

  const cited = new Set(supporting.flatMap((evidence) => evidence.lines));
  const litLines = new Set(lit?.lines);

  function line(number: number) {
    const isOutside = isUnit(hit) && (number < hit.startLine || number > hit.endLine);
    const mark = litLines.has(number) ? "lit" : cited.has(number) ? "supporting" : isOutside ? "outside" : "";
    return (
      <div key={number} class={`line ${mark}`} data-line={number}>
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
      <button key={`fold ${start}`} type="button" class="fold" onClick={() => setOpened([...opened, part])}>
        <span>⋯ {count(end - start, "more line")}</span>
      </button>
    );
  }

  return (
    <section class="code" ref={pane} aria-label="Code">
      <div>
        {stretches(hit, lines.length, opened).flatMap(({ start, end, isFolded }) =>
          isFolded ? fold({ start, end }) : Array.from({ length: end - start }, (_, at) => line(start + at)),
        )}
      </div>
    </section>
  );
}
