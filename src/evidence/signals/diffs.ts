import type { Hunk } from "../../report/report.ts";
import { linesWith } from "../lines-with.ts";
import { locatePath } from "../locate-path.ts";
import { unitsQuoting } from "../phrase-keys.ts";
import type { Query } from "../query.ts";
import { blankFeatures, type Signal } from "../signal.ts";

const MAX_HUNKS = 30;

/** The unit that holds a hunk's changed lines and the nearest of its context. */
function place({ corpus }: Query, hunk: Hunk): { unit: number; certainty: number } | undefined {
  const files = hunk.path ? locatePath(corpus, hunk.path).files : [];
  const scores = new Map<number, number>();
  let possible = 0;
  for (const [i, line] of hunk.oldLines.slice(0, 200).entries()) {
    const quoting = unitsQuoting(corpus, line);
    const weight = 0.5 ** hunk.changed.reduce((least, at) => Math.min(least, Math.abs(at - i)), 10);
    if (quoting.size > 0) possible += weight;
    for (const [unit, share] of quoting) {
      const fits = corpus.searched[unit] && (files.length === 0 || files.includes(corpus.fileOf[unit]!));
      if (fits) scores.set(unit, (scores.get(unit) ?? 0) + weight * share);
    }
  }
  const [first, second] = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  if (!first || first[1] < 0.2) return undefined;
  const isTied = second !== undefined && second[1] > 0.95 * first[1];
  return { unit: first[0], certainty: (first[1] / possible) * (isTied ? 0.5 : 1) * (files.length > 0 ? 1 : 0.8) };
}

/** The code that a diff in the report would change, found by content. */
export const diffs: Signal = {
  name: "diff",
  absent: "no diff in the report changes it",
  measure(query) {
    const { values, features } = blankFeatures("unit", { changed: 1.5 });
    const placed = query.report.hunks.slice(0, MAX_HUNKS).flatMap((hunk) => {
      const found = place(query, hunk);
      return found ? [{ ...found, hunk }] : [];
    });
    for (const { unit, certainty } of placed) values.changed.raise(unit, certainty);
    const clear = placed.find(({ certainty }) => certainty > 0.6);
    return {
      features,
      pointer: clear && { unit: clear.unit, margin: 8 },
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
