// On average a frame or a link is a hint among others, and so the ranker learns it. But a reader who sees a clear one
// expects it first, so it is made to lead unless the other evidence is far against it.
import { termsOfReport } from "../evidence/query-terms.ts";
import type { Report } from "../report/report.ts";
import type { Measured } from "./measure.ts";
import { type Scored, sharesOf } from "./scores.ts";

/** How far ahead of the former leader a promoted hit is put. */
const LEAD = 0.3;
/** A title and a few sentences, in distinct terms. */
const FEW_WORDS = 30;
/** A reporter who writes more gives the ranker more to go by. On real issues, this share of a margin costs nothing. */
const WORDY_MARGIN = 0.25;

/** A candidate that the report points at. */
export interface PointedRow {
  readonly signal: string;
  readonly row: number;
  readonly margin: number;
}

export interface Promoted extends Scored {
  /** The pointer that was followed, with what it added to its row's score. */
  readonly followed?: PointedRow & { readonly weight: number };
}

export function marginScaleOf(report: Report): number {
  const written = termsOfReport(report).filter(({ counts }) => counts.title + counts.prose > 0);
  return written.length > FEW_WORDS ? WORDY_MARGIN : 1;
}

/** The pointers that reach one of the candidate `units`. */
export function pointedRows(report: Report, measured: readonly Measured[], units: readonly number[]): PointedRow[] {
  return measured.flatMap(({ signal, pointer }) => {
    const row = pointer ? units.indexOf(pointer.unit) : -1;
    return pointer && row >= 0 ? [{ signal: signal.name, row, margin: pointer.margin * marginScaleOf(report) }] : [];
  });
}

/** Makes the first pointed row that is within its margin lead the source. */
export function promote(scored: Scored, sourceCount: number, pointers: readonly PointedRow[]): Promoted {
  const highest = Math.max(...scored.scores.subarray(0, sourceCount));
  const chosen = pointers.find(({ row, margin }) => row < sourceCount && highest - scored.scores[row]! <= margin);
  if (!chosen) return scored;
  const own = scored.scores[chosen.row]!;
  const weight = own === highest ? 0 : highest - own + LEAD;
  const scores = scored.scores.with(chosen.row, own + weight);
  return { ...scored, scores, shares: sharesOf(scores, sourceCount), followed: { ...chosen, weight } };
}

/** The file of a followed place leads the files, so that the two lists agree. */
export function pointersToFiles({ followed }: Promoted, fileRows: Int32Array): PointedRow[] {
  const row = followed ? fileRows[followed.row]! : -1;
  return followed && row >= 0 ? [{ signal: followed.signal, row, margin: Infinity }] : [];
}
