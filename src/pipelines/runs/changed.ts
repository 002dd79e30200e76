import { memoized } from "../../base/memo.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import type { Edited } from "../../evidence/runs/facts.ts";
import { sharedWords } from "../../evidence/shared-words.ts";
import { saturate } from "../../evidence/signal.ts";
import { count } from "../../text/count.ts";
import { editsCondition, logicEdited, termsEdited, twistedLines } from "./edit-shape.ts";
import { runSignal } from "./signal.ts";

/** From 0 to 1: how telling the best of some terms is in the source of the failed tests. */
export function likeTests(query: Query, terms: readonly string[]): number {
  const weightOf = (term: string) => {
    const weight = query.run!.failed?.terms.get(term);
    return weight ? weight * searchersOf(query).file.match(term).idf : 0;
  };
  const best = terms.reduce((most, term) => Math.max(most, weightOf(term)), 0);
  return saturate(best, 1);
}

export const changed = runSignal("changed", (query, { changes, spectrum, failed, isWritten }) => {
  if (!changes) return undefined;
  const { corpus } = query;
  const { edited, files, when, spans } = changes;
  const ifEdited = (value: (edit: Edited, unit: number) => number | boolean) => (unit: number) =>
    edited.has(unit) ? Number(value(edited.get(unit)!, unit)) : 0;
  const [logic, terms, twists] = [memoized(logicEdited), memoized(termsEdited), memoized(twistedLines)];
  const sizeOf = (edit: Edited) => logic(edit).gained + logic(edit).lost;
  const inTests = (edit: Edited) => terms(edit).reduce((sum, term) => sum + (failed?.terms.get(term) ?? 0), 0);
  // The fewer suspects there are, the more it means to be one.
  const narrowness = 3 / Math.log2(2 + Math.max(edited.size, files.size));
  return {
    features: {
      edited: ifEdited(() => true),
      amongFew: ifEdited(() => narrowness),
      forIssue: ifEdited(() => isWritten),
      onReportersWord: ifEdited(() => spans.length > 0),
      logic: ifEdited((edit) => sizeOf(edit) > 0),
      oldLogic: ifEdited((edit) => logic(edit).lost > 0),
      condition: ifEdited(editsCondition),
      twist: ifEdited((edit) => twists(edit).length > 0),
      twistShare: ifEdited((edit) => twists(edit).length / Math.max(1, edit.added.length)),
      size: ifEdited((edit) => Math.log1p(sizeOf(edit)) / 3),
      // Many new words are mostly a new feature, which the old tests do not run.
      words: ifEdited((edit) => Math.log1p(terms(edit).length) / 3),
      // Long functions are edited all the time, so for them it means less.
      length: ifEdited((_, unit) => Math.log(corpus.lineCount(unit)) / 4),
      testWords: ifEdited((edit) => likeTests(query, terms(edit))),
      testShare: ifEdited((edit) => inTests(edit) / (terms(edit).length + 1)),
      called: ifEdited((_, unit) => Math.sqrt(failed?.reached.get(unit)?.called ?? 0)),
      ran: ifEdited(({ lines }, unit) => lines.some((line) => spectrum?.executed.get(unit)?.lines.has(line))),
      file: (unit) => Number(files.has(corpus.fileOf[unit]!)) / Math.log2(1 + files.size),
    },
    explain(unit) {
      const edit = edited.get(unit);
      if (!edit) return { reason: `its file changed ${when}`, spans };
      const size = count(Math.max(edit.added.length, edit.removed.length), "line");
      const words = sharedWords(query, terms(edit));
      return {
        reason: `${size} of it changed ${when}${words ? ` (the edit has ${words.reason})` : ""}`,
        spans: [...spans, ...(words?.spans ?? [])],
        lines: edit.lines,
      };
    },
  };
});
