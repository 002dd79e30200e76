import { ownerName } from "../../text/names.ts";
import { bm25, bm25Features } from "../lexical.ts";
import { sharedWords, termsInCode } from "../shared-words.ts";
import type { Feature, Signal } from "../signal.ts";

/** How many of the report's most telling terms are looked up to explain a file's score. */
const EXPLAINED_TERMS = 12;

function ofGroups(scores: Float32Array, groupOf: Int32Array): Float32Array {
  const values = new Float32Array(scores.length);
  for (let unit = 0; unit < values.length; unit++) if (groupOf[unit]! >= 0) values[unit] = scores[groupOf[unit]!]!;
  return values;
}

/** BM25 against what surrounds a unit: its whole class, its whole file, and the names that the file defines. */
export const context: Signal = {
  name: "context",
  absent: "its file shares few words with the report",
  measure(query) {
    const { corpus } = query;
    const ofClass = (reading: "odds" | "title", pull: number): Feature => {
      const values = ofGroups(bm25(query, "class", reading), corpus.groupOf);
      return { name: `class.${reading}`, level: "unit", values, relative: "share", pull };
    };
    return {
      features: [
        ofClass("odds", 0.3),
        ofClass("title", 0),
        ...bm25Features(query, "file", {
          asPlace: 0,
          odds: 1.5,
          chance: 1,
          title: 0.5,
          all: 0.2,
          prose: 0,
          code: 0,
          joined: 0,
        }),
        ...bm25Features(query, "fileNames", { asName: 0.5, chance: 0, title: 0 }),
      ],
      explain({ file, unit, isFile }) {
        const terms = termsInCode(query)
          .slice(0, EXPLAINED_TERMS)
          .filter(({ files }) => files.includes(file))
          .map(({ text }) => text);
        const shared = sharedWords(query, terms);
        const where = isFile ? "the file" : ownerName(corpus.unit(unit).name) ? "its class or file" : "its file";
        return shared && { reason: `${where} speaks of ${shared.reason}`, spans: shared.spans };
      },
    };
  },
};
