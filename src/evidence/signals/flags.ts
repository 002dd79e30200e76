import { append } from "../../base/memo.ts";
import { keyOf } from "../../index/keys.ts";
import type { Mention } from "../../report/report.ts";
import { lastName } from "../../text/names.ts";
import { fold, partsOf, wholeTerm } from "../../text/terms.ts";
import { linesWith, SHOWN_SPANS } from "../lines-with.ts";
import { prominence } from "../locate-names.ts";
import { blankFeatures, type Signal } from "../signal.ts";
import type { Sparse } from "../sparse.ts";

/** A flag in more units than this points nowhere. */
const MAX_USERS = 40;
const MAX_FLAGS = 300;
/** The most that one flag can give, so that a second still adds to it. */
const MOST_PER_FLAG = 0.9;

/** How a line of code spells a name, if it has it. */
function spellingOf(name: string, line: string): string | undefined {
  const words = [...(line.match(/[\w-]+/g) ?? []), ...(line.match(/\w+/g) ?? [])];
  return words.find((word) => wholeTerm(word) === wholeTerm(name));
}

/** Flags, settings, rule names and error codes, in the code that spells them as a string or reads them as a name. */
export const flags: Signal = {
  name: "flag",
  absent: "uses none of the report's flags or settings",
  measure(query) {
    const { corpus, report } = query;
    const { values, features } = blankFeatures("unit", ["asString", "asName"]);
    const byText = new Map<string, Mention[]>();
    for (const mention of report.mentions) {
      if (mention.kind === "flag" || (mention.kind === "name" && mention.quoted)) append(byText, mention.text, mention);
    }
    const strongest = new Map<number, { weight: number; mentions: Mention[] }>();
    for (const [text, mentions] of [...byText].slice(0, MAX_FLAGS)) {
      const add = (scores: Sparse, units: readonly number[]) => {
        const weight = prominence(mentions) / Math.sqrt(units.length);
        for (const unit of units.length > MAX_USERS ? [] : units) {
          scores.set(unit, 1 - (1 - scores.get(unit)) * (1 - MOST_PER_FLAG * weight));
          if (weight > (strongest.get(unit)?.weight ?? 0)) strongest.set(unit, { weight, mentions });
        }
      };
      const name = lastName(text);
      add(values.asString, corpus.find("constant", fold(text)));
      if (partsOf(name.replaceAll("-", "_")).length > 1 || /\d/.test(name)) {
        add(values.asName, corpus.holders(keyOf("body", wholeTerm(name))));
      }
    }
    return {
      features,
      explain(target) {
        const mentions = strongest.get(target.unit)?.mentions;
        if (!mentions) return undefined;
        const { text } = mentions[0]!;
        // The index knows a name without its case, separators and ending, so the code may spell it otherwise.
        const spellingIn = (line: string) => spellingOf(lastName(text), line);
        const [line] = linesWith(corpus, target, (code) => spellingIn(code) !== undefined);
        const spans = mentions.slice(0, SHOWN_SPANS);
        if (line === undefined) return { reason: "uses a word like one of the report's flags or settings", spans };
        const own = spellingIn(target.lines[line - 1]!)!;
        const reason = own === text ? `uses ${own} from the report` : `uses ${own}, which the report gives as ${text}`;
        return { reason, spans, lines: linesWith(corpus, target, own) };
      },
    };
  },
};
