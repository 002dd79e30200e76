import { append } from "../../base/memo.ts";
import { keyOf } from "../../index/keys.ts";
import type { Mention } from "../../report/report.ts";
import { lastName } from "../../text/names.ts";
import { fold, partsOf, wholeTerm } from "../../text/terms.ts";
import { linesWith } from "../lines-with.ts";
import { prominence } from "../locate-names.ts";
import { blankFeatures, type Signal } from "../signal.ts";
import type { Sparse } from "../sparse.ts";

const MAX_USERS = 40;
const MAX_FLAGS = 300;

/** Flags, settings, rule names and error codes, in the code that spells them as a string or reads them as a name. */
export const flags: Signal = {
  name: "flag",
  absent: "uses none of the report's flags or settings",
  measure(query) {
    const { corpus, report } = query;
    const { values, features } = blankFeatures("unit", { asString: 0.3, asName: 0.3 });
    const byText = new Map<string, Mention[]>();
    for (const mention of report.mentions) {
      if (mention.kind === "flag" || (mention.kind === "name" && mention.quoted)) append(byText, mention.text, mention);
    }
    const strongest = new Map<number, { weight: number; mentions: Mention[] }>();
    for (const [text, mentions] of [...byText].slice(0, MAX_FLAGS)) {
      const add = (scores: Sparse, units: readonly number[]) => {
        const weight = prominence(mentions) / Math.sqrt(units.length);
        for (const unit of units.length > MAX_USERS ? [] : units) {
          scores.set(unit, 1 - (1 - scores.get(unit)) * (1 - 0.9 * weight));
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
        const lines = linesWith(corpus, target, fold(lastName(text)), fold);
        return { reason: `uses ${text} from the report`, spans: mentions.slice(0, 3), lines };
      },
    };
  },
};
