import { WEAKER } from "../evidence/signal.ts";
import type { Evidence, FileHit, UnitHit } from "../localize/result.ts";
import type { Span } from "../text/span.ts";

type Explained = Pick<FileHit, "evidence"> & Partial<Pick<UnitHit, "startLine" | "endLine">>;

/** Facts that a reader can check at a glance. */
const PLAIN = ["opinion", "diff", "path", "frame", "message", "mention"];
/** These are about a hit's file or neighbours. */
const INDIRECT = ["context", "related", "similar-commit"];
/** These hold for any report or any hit, or have no fact to show. */
const UNTELLING = ["size", "churn", "repository", "other"];
/** A smaller weight changes no order that a reader would notice. */
const SLIGHT = 0.05;

function restsElsewhere({ startLine = 1, endLine = Infinity }: Explained, { lines }: Evidence): boolean {
  return lines.length > 0 && lines.every((line) => line < startLine || line > endLine);
}

/** Plain facts about the hit itself come before heavier evidence, and facts about other code come last. */
function supporting(hit: Explained): Evidence[] {
  const standing = (item: Evidence) =>
    INDIRECT.includes(item.signal) || restsElsewhere(hit, item) ? 2 : PLAIN.includes(item.signal) ? 0 : 1;
  return hit.evidence
    .filter(({ signal, weight, reason }) => weight > 0 && !UNTELLING.includes(signal) && reason.trim() !== "")
    .sort((a, b) => standing(a) - standing(b));
}

const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

/** Several signals see one name or frame of the report, and the reader needs to hear of it once. */
function repeats({ reason, reportSpans }: Evidence, told: readonly Evidence[]): boolean {
  const covered = told.flatMap((earlier) => earlier.reportSpans);
  const isCovered = (span: Span) => covered.some((other) => overlap(span, other));
  return told.some((earlier) => earlier.reason === reason) || (reportSpans.length > 0 && reportSpans.every(isCovered));
}

/** The reasons in a hit's favour that are most worth showing. */
export function bestReasons(hit: Explained, count: number): string[] {
  const told: Evidence[] = [];
  for (const item of supporting(hit)) if (told.length < count && !repeats(item, told)) told.push(item);
  return told.map(({ reason }) => reason.trim());
}

/** The lines that speak for a hit, in the order of its best reasons. */
export function evidenceLines(hit: Explained): number[] {
  return [...new Set(supporting(hit).flatMap(({ lines }) => lines))];
}

/** All the evidence that is worth a line, strongest first, to be shown with weights under two headings. */
export function prosAndCons({ evidence }: Explained): Record<"pros" | "cons", Evidence[]> {
  const shown = evidence.filter(({ signal, weight }) => signal !== "other" || Math.abs(weight) >= SLIGHT);
  const cons = shown.filter(({ weight }) => weight < 0).reverse();
  return {
    pros: shown.filter(({ weight }) => weight >= 0),
    cons: cons.map((item) => ({ ...item, reason: item.reason.replace(WEAKER, "") })),
  };
}
