import { useState } from "preact/hooks";
import type { Evidence } from "../src/localize/result.ts";
import { printable } from "../src/text/printable.ts";

interface Props {
  readonly evidence: readonly Evidence[];
  readonly lit?: Evidence;
  readonly onPoint: (evidence?: Evidence) => void;
}

/** Pointing at a reason, or focusing it, lights it. A click keeps it lit, so that the pointer is free to scroll. */
export function Reasons({ evidence, lit, onPoint }: Props) {
  const [kept, setKept] = useState<Evidence>();
  const heaviest = Math.max(...evidence.map(({ weight }) => Math.abs(weight))) || 1;

  return (
    <ul class="reasons" aria-label="Reasons">
      {evidence.map((each) => (
        <li key={each.signal + each.reason}>
          <button
            type="button"
            class={`${each.weight < 0 ? "against" : ""} ${each === lit ? "lit" : ""}`}
            aria-pressed={each === kept}
            onPointerEnter={() => onPoint(each)}
            onFocus={() => onPoint(each)}
            onPointerLeave={() => onPoint(kept)}
            onBlur={() => onPoint(kept)}
            onClick={() => setKept(each === kept ? undefined : each)}
          >
            <span class="weight">{`${each.weight < 0 ? "−" : "+"}${Math.abs(each.weight).toFixed(1)}`}</span>
            <span class="bar">
              <span style={{ width: `${(100 * Math.abs(each.weight)) / heaviest}%` }} />
            </span>
            <span class="sentence">{printable(each.reason)}</span>
            <span class="signal">{each.signal}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
