import type { Hunk } from "../../report/report.ts";
import { linesWith } from "../lines-with.ts";
import { locatePath } from "../locate-path.ts";
import { unitsQuoting } from "../phrase-keys.ts";
import type { Query } from "../query.ts";
import { blankFeatures, type Signal } from "../signal.ts";

const MAX_HUNKS = 30;
const MAX_HUNK_LINES = 200;
/** A line of context counts half as much as its neighbour nearer the change, down to this distance. */
const MAX_DISTANCE = 10;
const MIN_SCORE = 0.2;
/** A second unit with this share of the best score fits as well. */
const TIE = 0.95;
/** What remains of the certainty after a tie, and without a file's name. */
const CERTAINTY = { tied: 0.5, unnamed: 0.8 };
/** A hunk that is placed with more certainty than this is a pointer. */
const CLEAR = 0.6;
const MARGIN = 8;

function distanceToChange({ changed }: Hunk, line: number): number {
  return changed.reduce((least, at) => Math.min(least, Math.abs(at - line)), MAX_DISTANCE);
}

/** The unit that holds a hunk's changed lines and the nearest of its context. */
function place({ corpus }: Query, hunk: Hunk): { unit: number; certainty: number } | undefined {
  const files = hunk.path ? locatePath(corpus, hunk.path).files : [];
  const scores = new Map<number, number>();
  let possible = 0;
  for (const [i, line] of hunk.oldLines.slice(0, MAX_HUNK_LINES).entries()) {
    const quoting = unitsQuoting(corpus, line);
    const weight = 0.5 ** distanceToChange(hunk, i);
    if (quoting.size > 0) possible += weight;
    for (const [unit, share] of quoting) {
      const fits = corpus.searched[unit] && (files.length === 0 || files.includes(corpus.fileOf[unit]!));
      if (fits) scores.set(unit, (scores.get(unit) ?? 0) + weight * share);
    }
  }
  const [first, second] = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  if (!first || first[1] < MIN_SCORE) return undefined;
  const isTied = second !== undefined && second[1] > TIE * first[1];
  return {
    unit: first[0],
    certainty: (first[1] / possible) * (isTied ? CERTAINTY.tied : 1) * (files.length > 0 ? 1 : CERTAINTY.unnamed),
  };
}

/** The code that a diff in the report would change, found by content. */
export const diffs: Signal = {
  name: "diff",
  absent: "no diff in the report changes it",
  measure(query) {
    const { values, features } = blankFeatures("unit", ["changed"]);
    const placed = query.report.hunks.slice(0, MAX_HUNKS).flatMap((hunk) => {
      const found = place(query, hunk);
      return found ? [{ ...found, hunk }] : [];
    });
    for (const { unit, certainty } of placed) values.changed.raise(unit, certainty);
    const clear = placed.find(({ certainty }) => certainty > CLEAR);
    return {
      features,
      pointer: clear && { unit: clear.unit, margin: MARGIN },
      explain(target) {
        const hunk = placed.find(({ unit }) => unit === target.unit)?.hunk;
        if (!hunk) return undefined;
        const changed = hunk.changed.flatMap((at) => hunk.oldLines[at]?.trim() || []);
        const lines = changed.flatMap((text) => linesWith(query.corpus, target, text).slice(0, 1));
        return { reason: "the diff in the report changes it", spans: [hunk], lines };
      },
    };
  },
};
