import { memoized } from "../../base/memo.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import type { Edited } from "../../evidence/runs/facts.ts";
import { sharedWords, tellingTerms } from "../../evidence/shared-words.ts";
import { saturate } from "../../evidence/signal.ts";
import { mismatchedTerms } from "../../report/runs/mismatches.ts";
import { count } from "../../text/count.ts";
import { termsOf } from "../../text/terms.ts";
import { runSignal } from "./signal.ts";

/** The terms that an edit brought in or took out, without those that it only moved. */
function termsEdited({ added, removed }: Edited): string[] {
  const [now, then] = [new Set(termsOf(added.join("\n"))), new Set(termsOf(removed.join("\n")))];
  return [...now, ...then].filter((term) => now.has(term) !== then.has(term));
}

/** What decides how code behaves, as the names of variables and types do not: calls, literals, operators and keywords. */
const LOGIC =
  /[\w$]+(?=\()|\b\d[\w.]*|"[^"\n]*"|'[^'\n]*'|[=!]==?|(?<= )(?:[<>]=?|[-+*/%]=?|&&|\|\|)(?= )|!|\b(?:not|and|or|in|if|else|for|while|return|raise|throw|break|continue|[tT]rue|[fF]alse)\b/g;

/** How many such tokens an edit brought in, and how many it took out. */
function logicEdited({ added, removed }: Edited): { gained: number; lost: number } {
  const balance = new Map<string, number>();
  for (const [lines, sign] of [
    [added, 1],
    [removed, -1],
  ] as const) {
    for (const written of lines.join("\n").match(LOGIC) ?? []) {
      const token = written.replaceAll("'", '"');
      balance.set(token, (balance.get(token) ?? 0) + sign);
    }
  }
  const total = (sign: number) => [...balance.values()].reduce((sum, change) => sum + Math.max(0, sign * change), 0);
  return { gained: total(1), lost: total(-1) };
}

/** How much some terms have in common with the report, and with the source of its failed tests. */
export function overlapOf(query: Query, terms: readonly string[]): { report: number; tests: number } {
  const { file } = searchersOf(query);
  const inTests = (term: string) => query.run!.failed?.terms.get(term) ?? 0;
  const strongest = (weigh: (term: string) => number) => terms.reduce((most, term) => Math.max(most, weigh(term)), 0);
  return {
    report: saturate(
      strongest((term) => tellingTerms(query).get(term)?.weight ?? 0),
      0.5,
    ),
    tests: saturate(
      strongest((term) => inTests(term) && inTests(term) * file.match(term).idf),
      1,
    ),
  };
}

export const changed = runSignal("changed", (query, { changes, spectrum, failed, isWritten }) => {
  if (!changes) return undefined;
  const { corpus } = query;
  const { edited, files, when, spans } = changes;
  const ifEdited = (value: (edit: Edited, unit: number) => number) => (unit: number) =>
    edited.has(unit) ? value(edited.get(unit)!, unit) : 0;
  const overlap = memoized((edit: Edited) => overlapOf(query, termsEdited(edit)));
  const logic = memoized(logicEdited);
  // The fewer suspects there are, the more it means to be one.
  const narrowness = 1 / Math.log2(2 + Math.max(edited.size, files.size));
  const ran = ({ lines }: Edited, unit: number) => lines.some((line) => spectrum?.executed.get(unit)?.lines.has(line));
  const inFile = (unit: number) => Number(files.has(corpus.fileOf[unit]!));
  return {
    features: {
      edited: ifEdited(() => 1),
      amongFew: ifEdited(() => 3 * narrowness),
      forIssue: ifEdited(() => Number(isWritten)),
      onReportersWord: ifEdited(() => Number(spans.length > 0)),
      logic: ifEdited((edit) => Number(logic(edit).gained + logic(edit).lost > 0)),
      oldLogic: ifEdited((edit) => Number(logic(edit).lost > 0)),
      size: ifEdited((edit) => Math.log1p(logic(edit).gained + logic(edit).lost) / 3),
      reportWords: ifEdited((edit) => overlap(edit).report),
      testWords: ifEdited((edit) => overlap(edit).tests),
      mismatch: ifEdited((edit) => {
        const terms = termsEdited(edit);
        return saturate(
          terms.reduce(
            (s, t) => s + (mismatchedTerms(query.report).has(t) ? searchersOf(query).file.match(t).idf : 0),
            0,
          ) / Math.sqrt(terms.length + 1),
          1,
        );
      }),
      reportShare: ifEdited((edit) => {
        const terms = termsEdited(edit);
        return terms.filter((t) => tellingTerms(query).has(t)).length / (terms.length + 1);
      }),
      testShare: ifEdited((edit) => {
        const terms = termsEdited(edit);
        return terms.reduce((s, t) => s + (failed?.terms.get(t) ?? 0), 0) / (terms.length + 1);
      }),
      lineWords: ifEdited((edit) => overlapOf(query, termsOf([...edit.added, ...edit.removed].join("\n"))).tests),
      reached: ifEdited((_, unit) => Number(failed?.reached.has(unit) ?? false)),
      shareOfIt: ifEdited((edit, unit) => Math.min(1, edit.lines.length / corpus.lineCount(unit))),
      length: ifEdited((_, unit) => Math.log(corpus.lineCount(unit)) / 4),
      called: ifEdited((_, unit) => Math.sqrt(failed?.reached.get(unit)?.called ?? 0)),
      ran: ifEdited((edit, unit) => Number(ran(edit, unit))),
      file: (unit) => inFile(unit) / Math.log2(1 + files.size),
    },
    explain(unit) {
      const edit = edited.get(unit);
      if (!edit) return { reason: `its file changed ${when}`, spans };
      const size = count(Math.max(edit.added.length, edit.removed.length), "line");
      const words = sharedWords(query, termsEdited(edit));
      return {
        reason: `${size} of it changed ${when}${words ? ` (the edit has ${words.reason})` : ""}`,
        spans: [...spans, ...(words?.spans ?? [])],
        lines: edit.lines,
      };
    },
  };
});
