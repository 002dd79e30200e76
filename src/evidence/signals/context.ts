import { ownerName } from "../../text/names.ts";
import { wordsShared } from "../explain-words.ts";
import { bm25, bm25Features } from "../lexical.ts";
import type { Feature, Signal } from "../signal.ts";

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
      explain(target) {
        const shared = wordsShared(query, target, "file");
        const isMember = ownerName(corpus.unit(target.unit).name) !== "";
        const where = target.isFile ? "the file" : isMember ? "its class or file" : "its file";
        return shared && { ...shared, reason: `${where} speaks of ${shared.reason}` };
      },
    };
  },
};
