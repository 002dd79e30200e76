import { append } from "../../base/memo.ts";
import { quote } from "../../text/quote.ts";
import type { Span } from "../../text/span.ts";
import { termsOf } from "../../text/terms.ts";
import { isFiller } from "../filler.ts";
import { SHOWN_SPANS, sharedRuns } from "../lines-with.ts";
import { type Phrase, somePhrase } from "../phrase-keys.ts";
import { blankFeatures, featureOf, type Signal, saturate } from "../signal.ts";
import { Sparse } from "../sparse.ts";

/** A phrase in more units than this is an idiom. */
const MAX_UNITS = 30;
const MAX_PHRASES = 6000;
const SHOWN_RUNS = 8;
/** The rare phrases, and their share of a unit's terms, that count as half of the most. */
const HALF_PHRASES = 2;
const HALF_DENSITY = 0.1;
/** Added to a unit's terms, so that a tiny one is not dense by chance. */
const LENGTH_PRIOR = 10;

const longestFirst = (a: Span, b: Span) => b.end - b.start - (a.end - a.start);

/** Runs of three words that the report and a unit share: quoted code, comments and messages. */
export const phrases: Signal = {
  name: "phrase",
  absent: "the report quotes none of its text",
  measure({ report, corpus }) {
    const { values: scores, features } = blankFeatures("unit", ["prose", "code", "log"]);
    const all = new Sparse();
    const quoted = new Map<number, Phrase[]>();
    const seen = new Set<number>();
    for (const { kind, start, end } of report.parts) {
      if (kind === "noise" || seen.size >= MAX_PHRASES) continue;
      const own = scores[kind === "title" ? "prose" : kind];
      const look = (phrase: Phrase) => {
        const units = seen.has(phrase.key) ? [] : corpus.holders(phrase.key);
        for (let i = 0; i < units.length && units.length <= MAX_UNITS; i++) {
          own.add(units[i]!, 1 / units.length);
          all.add(units[i]!, 1 / units.length);
          append(quoted, units[i]!, phrase);
        }
        return seen.add(phrase.key).size >= MAX_PHRASES;
      };
      somePhrase(report.text, look, start, end);
    }
    for (const values of Object.values(scores)) {
      values.entries.forEach((sum, unit) => void values.set(unit, saturate(sum, HALF_PHRASES)));
    }
    return {
      features: [
        ...features,
        { name: "all", level: "unit", values: all, relative: "share" },
        featureOf("unit", "density", (unit) =>
          saturate((quoted.get(unit)?.length ?? 0) / (corpus.lengthOf(unit) + LENGTH_PRIOR), HALF_DENSITY),
        ),
      ],
      explain(target) {
        const shared = quoted.get(target.unit);
        if (!shared) return undefined;
        // Phrases that follow one another in the report may stand apart in the code.
        const spans = joinOverlapping(shared).sort(longestFirst).slice(0, SHOWN_RUNS);
        const runs = sharedRuns(corpus, target, report.text, spans).sort(longestFirst);
        const telling = runs.find(({ words }) => words.some((word) => termsOf(word).length > 0 && !isFiller(word)));
        const reason = telling
          ? `the report repeats its text "${quote(report.text, telling)}"`
          : "the report repeats some common words of it";
        const shown = [...new Set([telling ?? [], runs].flat())].slice(0, SHOWN_SPANS);
        return { reason, spans: shown, lines: shown.flatMap(({ lines }) => lines) };
      },
    };
  },
};

function joinOverlapping(phrases: readonly Phrase[]): { start: number; end: number }[] {
  const spans: { start: number; end: number }[] = [];
  for (const { start, end } of phrases) {
    const last = spans.at(-1);
    if (last && start < last.end) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}
