import { useLayoutEffect, useRef } from "preact/hooks";
import { type Hit, isUnit } from "../src/format/hit.ts";
import type { Result } from "../src/localize/result.ts";
import { printable } from "../src/text/printable.ts";
import { figure, strength } from "./strength.ts";

const LISTS = ["functions", "classes", "files", "tests"] as const;

export interface Place {
  readonly list: (typeof LISTS)[number];
  readonly position: number;
}

interface Props {
  readonly result: Result;
  readonly list: Place["list"];
  readonly position?: number;
  readonly onSelect: (place: Place) => void;
}

export function Ranking({ result, list, position, onSelect }: Props) {
  const hits: readonly Hit[] = result[list];
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), [result]);

  function move(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = position ?? -1;
    const down = { ArrowDown: at + 1, j: at + 1, ArrowUp: at - 1, k: at - 1, Home: 0, End: hits.length - 1 }[event.key];
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (down === undefined && across === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(down ?? 0, hits.length - 1));
    onSelect({ list: LISTS.at((LISTS.indexOf(list) + (across ?? 0)) % LISTS.length)!, position: next });
    box.current?.children[next]?.scrollIntoView({ block: "nearest" });
  }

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
            onClick={() => {
              onSelect({ list: name, position: 0 });
              box.current?.focus({ preventScroll: true });
              box.current?.scrollTo(0, 0);
            }}
          >
            {name}
          </button>
        ))}
      </div>
      {result.warnings.map((warning) => (
        <p key={warning} role="status" class="notice">
          {printable(warning)}
        </p>
      ))}
      <div
        ref={box}
        class="hits"
        role="listbox"
        tabIndex={0}
        aria-label={list}
        aria-activedescendant={position === undefined ? undefined : `hit-${position}`}
        onKeyDown={move}
      >
        {hits.map((hit, at) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
          <div
            key={at}
            id={`hit-${at}`}
            class="hit"
            role="option"
            aria-selected={at === position}
            onClick={() => onSelect({ list, position: at })}
          >
            <span class="rank">{at + 1}</span>
            <HitName hit={hit} />
            <span class="figure">{figure(hit)}</span>
            <span class={hit.confidence === null ? "bar uncalibrated" : "bar"}>
              <span style={{ width: `${100 * strength(hit, hits)}%` }} />
            </span>
          </div>
        ))}
        {hits.length === 0 && <p class="empty">No {list} match this report.</p>}
      </div>
      {hits[0] && (
        <footer class="hint">
          {hits[0].confidence === null
            ? "Scores order this list; they are not chances."
            : "Each figure is the chance that the fix edits it."}
        </footer>
      )}
    </section>
  );
}

function HitName({ hit }: { hit: Hit }) {
  const slash = hit.path.lastIndexOf("/") + 1;
  const [name, place] = isUnit(hit)
    ? [hit.name, `${hit.path}:${hit.startLine}`]
    : [hit.path.slice(slash), hit.path.slice(0, slash) || "./"];
  return (
    <>
      <span class="name clipped-start" title={name}>
        <bdi dir="ltr">{printable(name)}</bdi>
      </span>
      <span class="place clipped-start" title={place}>
        <bdi dir="ltr">{printable(hit.repo ? `${place} · ${hit.repo}` : place)}</bdi>
      </span>
    </>
  );
}
