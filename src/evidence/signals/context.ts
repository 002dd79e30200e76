import { ownerName } from "../../text/names.ts";
import { wordsShared } from "../explain-words.ts";
import { foldersOf, type Grouping, levelAround } from "../folders.ts";
import { bm25, bm25Features } from "../lexical.ts";
import type { Query } from "../query.ts";
import type { Feature, Signal } from "../signal.ts";
import { topicFeature } from "../topic.ts";

function ofGroups(scores: Float32Array, groupOf: Int32Array): Float32Array {
  const values = new Float32Array(scores.length);
  for (let unit = 0; unit < values.length; unit++) if (groupOf[unit]! >= 0) values[unit] = scores[groupOf[unit]!]!;
  return values;
}

/** A file's best place, and how well the files beside it match: a report is mostly about one part of a project. */
function surroundings(query: Query): Feature[] {
  const { corpus } = query;
  const ofUnits = bm25(query, "body", "odds");
  const bestPlace = new Float32Array(corpus.files.length);
  for (let unit = 0; unit < ofUnits.length; unit++) {
    const file = corpus.fileOf[unit]!;
    if (ofUnits[unit]! > bestPlace[file]!) bestPlace[file] = ofUnits[unit]!;
  }
  const ofFiles = bm25(query, "file", "odds");
  const around = (grouping: Grouping) => levelAround(corpus, grouping, (file) => ofFiles[file]! ** 2);
  const { own, parent } = foldersOf(corpus);
  const values = { bestPlace, folder: around(own), parentFolder: around(parent) };
  return Object.entries(values).map(([name, values]) => ({ name, level: "file", values, relative: "share" }));
}

/** BM25 against what surrounds a unit: its whole class, its whole file, the names that the file defines, and its folder. */
export const context: Signal = {
  name: "context",
  absent: "its file shares few words with the report",
  measure(query) {
    const { corpus } = query;
    const ofClass = (reading: "odds" | "title"): Feature => {
      const values = ofGroups(bm25(query, "class", reading), corpus.groupOf);
      return { name: `class.${reading}`, level: "unit", values, relative: "share" };
    };
    return {
      features: [
        ofClass("odds"),
        ofClass("title"),
        ...bm25Features(query, "file", {
          ranked: ["odds", "chance", "title", "all"],
          shared: ["asPlace", "prose", "code", "joined", "diagnosis"],
        }),
        ...bm25Features(query, "fileNames", { ranked: ["asName"], shared: ["chance", "title"] }),
        topicFeature(query, "title", ["file"]),
        topicFeature(query, "key", ["file"]),
        topicFeature(query, "title", ["fileNames"]),
        ...surroundings(query),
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
