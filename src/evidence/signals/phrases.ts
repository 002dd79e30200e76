import { append } from "../../base/memo.ts";
import { quote } from "../../text/quote.ts";
import { type Phrase, somePhrase } from "../phrase-keys.ts";
import { blankFeatures, featureOf, type Signal, saturate } from "../signal.ts";
import { Sparse } from "../sparse.ts";

/** A phrase in more units than this is an idiom. */
const MAX_UNITS = 30;
const MAX_PHRASES = 6000;

/** Runs of three words that the report and a unit share: quoted code, comments and messages. */
export const phrases: Signal = {
  name: "phrase",
  absent: "the report quotes none of its text",
  measure({ report, corpus }) {
    const { values: scores, features } = blankFeatures("unit", { prose: 0, code: 0, log: 0 });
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
      values.entries.forEach((sum, unit) => void values.set(unit, saturate(sum, 2)));
    }
    return {
      features: [
        ...features,
        { name: "all", level: "unit", values: all, relative: "share", pull: 0.4 },
        featureOf("unit", "density", (unit) =>
          saturate((quoted.get(unit)?.length ?? 0) / (corpus.lengthOf(unit) + 10), 0.1),
        ),
      ],
      explain({ unit, lines }) {
        const shared = quoted.get(unit);
        if (!shared) return undefined;
        const spans = joinOverlapping(shared);
        const longest = spans.reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
        const keys = new Set(shared.map(({ key }) => key));
        const { commentLine, endLine } = corpus.unit(unit);
        const matching = lines
          .slice(commentLine - 1, endLine)
          .flatMap((line, i) => (somePhrase(line, ({ key }) => keys.has(key)) ? [commentLine + i] : []));
        const reason = `the report repeats its text "${quote(report.text, longest)}"`;
        return { reason, spans: spans.slice(0, 5), lines: matching.slice(0, 5) };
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
