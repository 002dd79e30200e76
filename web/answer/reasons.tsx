import { useMemo, useState } from "preact/hooks";
import type { Hit } from "../../src/format/hit.ts";
import { prosAndCons } from "../../src/format/reasons.ts";
import type { Evidence } from "../../src/localize/result.ts";
import { count } from "../../src/text/count.ts";
import { printable } from "../../src/text/printable.ts";
import { Bar } from "./hit-summary.tsx";

/** The others are folded away, to leave room for the code. */
const MAIN_REASONS = 4;
/** A smaller weight would be printed as 0.0. */
const LEAST_WEIGHT = 0.05;

interface Props {
  readonly hit: Hit;
  readonly lit?: Evidence;
  /** Absent on a saved page, where nothing lights up. */
  readonly onPoint?: (evidence?: Evidence) => void;
}

/** `other` sums up what has no fact to show. */
const isTelling = ({ signal, weight }: Evidence) => signal !== "other" && Math.abs(weight) >= LEAST_WEIGHT;

export function reasonsOf(hit: Hit): Record<"pros" | "cons", Evidence[]> {
  const { pros, cons } = prosAndCons(hit);
  return { pros: pros.filter(isTelling), cons: cons.filter(isTelling) };
}

const canLight = ({ reportSpans, lines }: Evidence) =>
  lines.length > 0 || reportSpans.some(({ start, end }) => start < end);

/** Pointing at a reason, or focusing it, lights it. A click keeps it lit, so that the pointer is free to scroll. */
export function Reasons({ hit, lit, onPoint }: Props) {
  const [kept, setKept] = useState<Evidence>();
  const { pros, cons } = useMemo(() => reasonsOf(hit), [hit]);
  const heaviest = Math.max(...[...pros, ...cons].map(({ weight }) => Math.abs(weight)));
  const weaker = pros.slice(MAIN_REASONS);

  function row(each: Evidence) {
    const cells = (
      <>
        <span class="weight">{`${each.weight < 0 ? "−" : "+"}${Math.abs(each.weight).toFixed(1)}`}</span>
        <Bar share={Math.abs(each.weight) / heaviest} isGrey={each.weight < 0} />
        <span class="sentence">{printable(each.reason)}</span>
      </>
    );
    if (!onPoint || !canLight(each)) {
      return (
        <div key={each.signal} class="reason">
          {cells}
        </div>
      );
    }
    return (
      <button
        key={each.signal}
        type="button"
        class={each === lit ? "reason lit" : "reason"}
        aria-pressed={each === kept}
        // Not on entering, which a resting pointer does when the keyboard scrolls the list.
        onPointerMove={() => each !== lit && onPoint(each)}
        onFocus={() => onPoint(each)}
        onPointerLeave={() => each === lit && onPoint(kept)}
        onBlur={() => onPoint(kept)}
        onClick={() => setKept(each === kept ? undefined : each)}
      >
        {cells}
        <i class="lamp" />
      </button>
    );
  }

  const others = [
    weaker.length > 0 && count(weaker.length, "weaker reason"),
    cons.length > 0 && `${cons.length} against`,
  ];
  return (
    pros.length + cons.length > 0 && (
      <section class="reasons" aria-label="Reasons">
        <p class="hint">
          <span>What each fact adds to an average candidate's score.</span>
          {onPoint && pros.some(canLight) && (
            <span>
              Point to see where <i class="lamp" />
            </span>
          )}
        </p>
        {pros.slice(0, MAIN_REASONS).map(row)}
        {others.some(Boolean) && (
          <details>
            <summary class="hint">{others.filter(Boolean).join(", ")}</summary>
            {[...weaker, ...cons].map(row)}
          </details>
        )}
      </section>
    )
  );
}
