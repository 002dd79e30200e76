import { symbolsOf } from "../../graph/symbols.ts";
import { CUES, isCued } from "../../report/cues.ts";
import type { Mention } from "../../report/report.ts";
import { bm25Features } from "../lexical.ts";
import { locatedNames } from "../locate-names.ts";
import { locatePath } from "../locate-path.ts";
import { blankFeatures, type Signal } from "../signal.ts";

/** A path that fits more files points at none. */
const MAX_FILES = 6;

/** Code that the report names where it explains the fault, apart from what it only runs or speaks of in passing. */
export const diagnosis: Signal = {
  name: "diagnosis",
  absent: "the report's explanation of the fault does not name it",
  measure(query) {
    const { corpus, report } = query;
    const units = blankFeatures("unit", [...CUES, "diagnosedOwner"]);
    const files = blankFeatures("file", ["diagnosedFile", "diagnosedName"]);
    const diagnosing = (mentions: readonly Mention[]) => mentions.find((one) => isCued(report, "diagnosis", one));
    const ofUnit = new Map<number, Mention>();
    const ofFile = new Map<number, Mention>();

    for (const { unit, mentions, share } of locatedNames(query)) {
      const weight = Math.sqrt(share);
      for (const cue of CUES) {
        if (mentions.some((mention) => isCued(report, cue, mention)))
          units.values[cue].raise(corpus.placeOf(unit), weight);
      }
      const mention = diagnosing(mentions);
      if (!mention) continue;
      ofUnit.set(corpus.placeOf(unit), mention);
      files.values.diagnosedName.raise(corpus.fileOf[unit]!, weight);
      if (corpus.kindOf(unit) !== "class") continue;
      for (const member of symbolsOf(corpus).group(unit)) units.values.diagnosedOwner.raise(member, weight);
    }
    for (const mention of report.mentions) {
      if ((mention.kind !== "path" && mention.kind !== "link") || !diagnosing([mention])) continue;
      const located = locatePath(corpus, mention.text);
      for (const file of located.files.length > MAX_FILES ? [] : located.files) {
        files.values.diagnosedFile.raise(file, located.certainty / located.files.length);
        ofFile.set(file, mention);
      }
    }
    return {
      features: [...units.features, ...files.features, ...bm25Features(query, "body", { shared: ["diagnosis"] })],
      explain({ file, unit, isFile }) {
        const mention = ofUnit.get(unit) ?? ofFile.get(file);
        if (!mention) return undefined;
        const written = report.text.slice(mention.start, mention.end);
        const subject = ofUnit.has(unit) || isFile ? `"${written}"` : "its file";
        return { reason: `the report names ${subject} where it explains the fault`, spans: [mention] };
      },
    };
  },
};
