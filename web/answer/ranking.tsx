import { useLayoutEffect, useRef } from "preact/hooks";
import type { Hit } from "../../src/format/hit.ts";
import type { Result } from "../../src/localize/result.ts";
import { Warnings } from "../notices.tsx";
import { reveal } from "../reveal.ts";
import { isTyping, useEvent } from "../use-event.ts";
import { Commits } from "./commits.tsx";
import { HitSummary } from "./hit-summary.tsx";

const LISTS = ["places", "functions", "classes", "files", "tests"] as const;

export interface Row {
  readonly list: (typeof LISTS)[number];
  readonly position: number;
}

interface Props {
  readonly result: Result;
  readonly github: string | null;
  readonly list: Row["list"];
  readonly position?: number;
  readonly onSelect: (row: Row) => void;
  /** A click on a hit, which asks to see its code. */
  readonly onOpen: (row: Row) => void;
}

export function Ranking({ result, github, list, position, onSelect, onOpen }: Props) {
  const hits: readonly Hit[] = result[list];
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.scrollTo(0, 0), [result, list]);
  useLayoutEffect(() => reveal(box.current, '[aria-selected="true"]'), [result, list, position]);

  function select(row: Row) {
    onSelect(row);
    box.current!.focus({ preventScroll: true });
  }

  // The keys work wherever the focus is, unless they mean something there.
  useEvent("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const target = event.target as Element;
    if (key === "Escape" && !event.isComposing && !target.closest("dialog")) return box.current!.focus();
    if (ctrlKey || metaKey || altKey || shiftKey || isTyping(event) || target.matches(".code")) return;
    const at = position ?? -1;
    const down = { ArrowDown: at + 1, j: at + 1, ArrowUp: at - 1, k: at - 1, Home: 0, End: hits.length - 1 }[key];
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (down === undefined && across === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(down ?? 0, hits.length - 1));
    select({ list: LISTS.at((LISTS.indexOf(list) + (across ?? 0)) % LISTS.length)!, position: next });
  });

  return (
    <section class="panel ranking" aria-label="Ranking">
      <div class="tabs" role="tablist">
        {LISTS.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === list}
            tabIndex={-1}
            onClick={() => select({ list: name, position: 0 })}
          >
            {name}
          </button>
        ))}
      </div>
      <Warnings warnings={result.warnings} />
      {hits.length === 0 && <p class="empty">No {list} match this report.</p>}
      <div
        ref={box}
        class="hits"
        role="listbox"
        tabIndex={0}
        aria-label={list}
        aria-activedescendant={position !== undefined && hits[position] ? `hit-${position}` : undefined}
      >
        {hits.map((_, at) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
          <div
            key={at}
            id={`hit-${at}`}
            class="hit"
            role="option"
            aria-selected={at === position}
            onClick={() => onOpen({ list, position: at })}
          >
            <HitSummary hits={hits} position={at} />
          </div>
        ))}
      </div>
      {hits[0] && <footer class="hint">{legendOf(hits[0])}</footer>}
      <Commits commits={result.commits} github={github} />
    </section>
  );
}

export function legendOf({ confidence }: Hit): string {
  return confidence === null
    ? "Scores order this list; they are not chances."
    : "Each figure is the chance that the fix edits it.";
}
