import { type Hit, isPlace, isUnit } from "../../src/format/hit.ts";
import type { Span } from "../../src/text/span.ts";
import { joined } from "../marks.ts";

/** Of a longer unit or file, only the start and the lines of its evidence are shown at first. */
const MAX_WHOLE = 150;
const PART = 20;
const CONTEXT = 3;

export interface Stretch extends Span {
  readonly isFolded: boolean;
}

/** Divides lines 1 to `count` into shown and folded stretches, each without its `end`. */
export function stretches(hit: Hit, count: number, opened: readonly Span[]): Stretch[] {
  const [start, end] = isUnit(hit) ? [hit.startLine, hit.endLine + 1] : [1, count + 1];
  const cited = [...hit.evidence.flatMap(({ lines }) => lines), ...(isPlace(hit) ? hit.focus : [])];
  const partAt = (line: number) => ({ start: line, end: line + (start <= line && line < end ? PART : 1) });
  const parts = (isUnit(hit) ? [start, ...cited] : cited).map(partAt);
  // A file's first lines are imports, so they are shown only for want of anything better.
  const head = end - start <= MAX_WHOLE || parts.length === 0 ? [{ start, end: Math.min(end, start + MAX_WHOLE) }] : [];
  const wanted = [...parts, ...head].map((span) => ({
    start: span.start - CONTEXT,
    end: span.end + CONTEXT,
  }));
  // The empty spans at both ends keep a fold from hiding just a line or two there.
  const ends = [1, count + 1].map((line) => ({ start: line, end: line }));
  const clamp = (line: number) => Math.max(1, Math.min(line, count + 1));
  const spans = [...wanted, ...opened, ...ends].map((span) => ({ start: clamp(span.start), end: clamp(span.end) }));
  return joined(spans, CONTEXT)
    .flatMap((span, at, all) => [
      { start: all[at - 1]?.end ?? 1, end: span.start, isFolded: true },
      { ...span, isFolded: false },
    ])
    .filter((stretch) => stretch.start < stretch.end);
}
