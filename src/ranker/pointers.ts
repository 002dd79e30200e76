import type { Suspect } from "./calibration.ts";
import { type Scored, sharesOf } from "./scoring.ts";
import type { Measured } from "./shortlist.ts";

/** How far ahead of the former leader a promoted hit is put. */
const LEAD = 0.3;
/** Overruling the ranker of files by as much as that of units costs accuracy. */
const FILE_MARGIN = 0.35;

/** A candidate that the report points at, by its rows. */
export interface PointedRow {
  readonly signal: string;
  readonly row: number;
  readonly margin: number;
}

/** The pointers that reach a candidate among `ids`, which are units or, with `fileOf`, files. */
export function pointedRows(measured: readonly Measured[], ids: readonly number[], fileOf?: Int32Array): PointedRow[] {
  return measured.flatMap(({ signal, pointer }) => {
    const row = pointer ? ids.indexOf(fileOf ? fileOf[pointer.unit]! : pointer.unit) : -1;
    return pointer && row >= 0
      ? [{ signal: signal.name, row, margin: pointer.margin * (fileOf ? FILE_MARGIN : 1) }]
      : [];
  });
}

export interface Promoted extends Scored {
  /** The pointer that was followed, with what it added to its row's score. */
  readonly followed?: PointedRow & { readonly weight: number };
}

/**
 * On average a frame or a link is a hint among others, and so the ranker learns it; but a reader who sees a clear one
 * expects it first. The first pointed row is made to lead the source, unless the other evidence is far against it.
 */
export function promote(scored: Scored, sourceCount: number, pointed: readonly PointedRow[]): Promoted {
  const highest = Math.max(...scored.scores.subarray(0, sourceCount));
  const chosen = pointed.find(({ row, margin }) => row < sourceCount && highest - scored.scores[row]! <= margin);
  if (!chosen) return scored;
  const own = scored.scores[chosen.row]!;
  const weight = own === highest ? 0 : highest - own + LEAD;
  const scores = scored.scores.with(chosen.row, own + weight);
  return { ...scored, scores, shares: sharesOf(scores, sourceCount), followed: { ...chosen, weight } };
}

export function suspectAt({ shares, followed }: Promoted, row: number): Suspect {
  return { share: shares[row]!, isPointed: followed?.row === row };
}
