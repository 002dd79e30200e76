// A failed assertion prints what it expected and what it got. Most of the two is alike, and the rest is the symptom.
import { oncePer } from "../../base/memo.ts";
import { termsOf } from "../../text/terms.ts";
import { MAX_SEARCHED_CHARS } from "../focus.ts";
import type { Report } from "../report.ts";

const MAX_PAIRS = 30;
/** The second side has no mark for its end, so it is read for about as long as the first. */
const SLACK = 40;

/** Each has the first side as its group, and ends where the second begins. */
const FIRST_SIDES = [
  /\b(?:expected|want(?:ed)?|left)\b([\s\S]{1,2000}?)\b(?:got|received|actual|but was|right|to (?:\w+ )?(?:equal|be))\b/gi,
  /\b(?:got|actual)\b(.{1,2000}?)\b(?:expected|want(?:ed)?)\b/gi,
  /(?:\bassert|AssertionError:) (.{1,2000}?) [=!]= /g,
];
const DIFF = /(?:^(?:E)?[ \t]*[-+?].*\n)+/gm;

function sidesIn(text: string): [string, string][] {
  const inline = FIRST_SIDES.flatMap((pattern) =>
    [...text.matchAll(pattern)].slice(0, MAX_PAIRS).map(({ 0: whole, 1: first, index }): [string, string] => {
      const second = text.slice(index + whole.length, index + whole.length + first!.length + SLACK);
      return [first!, first!.trim().includes("\n") ? second : second.replace(/(?<=\S)\n[\s\S]*/, "")];
    }),
  );
  const diffs = (text.match(DIFF) ?? []).slice(0, MAX_PAIRS).map((diff): [string, string] => {
    const side = (sign: string) =>
      diff.match(new RegExp(`(?<=^E?[ \\t]*\\${sign})(?!--| ?(?:expected|received|actual)).*`, "gmi"))?.join("\n") ??
      "";
    return [side("-"), side("+")];
  });
  return [...inline, ...diffs];
}

/** The terms that stand on one side of a comparison only, each with the number of comparisons in which it does. */
export const mismatchedTerms = oncePer(({ text }: Report): ReadonlyMap<string, number> => {
  const counts = new Map<string, number>();
  for (const sides of sidesIn(text.slice(0, MAX_SEARCHED_CHARS).replace(/\\[nt]/g, " "))) {
    const [first, second] = sides.map((side) => new Set(termsOf(side))) as [Set<string>, Set<string>];
    for (const term of [...first, ...second])
      if (first.has(term) !== second.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
});
