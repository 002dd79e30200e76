import { memoized } from "../../base/memo.ts";
import type { Matches } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import { explainWords } from "../explain-words.ts";
import { bm25, bm25Features } from "../lexical.ts";
import { searchersOf } from "../matches.ts";
import type { Query } from "../query.ts";
import { type Feature, featureOf, type Signal } from "../signal.ts";
import { topicFeature } from "../topic.ts";
import { wordWeights } from "../word-weights.ts";

/** Added to a file's units, so that a term in the only function of a file still counts a little. */
const UNITS_PRIOR = 2;

/**
 * What a sum over terms hides: a unit's one most telling term, how many it holds whatever its length, and those that
 * set it apart within its file, where the file's own topic is in every function.
 */
function termFeatures(query: Query): Feature[] {
  const { corpus } = query;
  const strongest = new Float32Array(corpus.unitCount);
  const present = new Float32Array(corpus.unitCount);
  const local = new Float32Array(corpus.unitCount);
  const { fileOf, firstUnits } = corpus;
  /** For the term at hand, how many units of each file hold it. */
  const holdersIn = new Uint32Array(corpus.files.length);
  const countHolder = (file: number) => holdersIn[file]!++;
  const shareWithout = (file: number) =>
    1 - holdersIn[file]! / (firstUnits[file + 1]! - firstUnits[file]! + UNITS_PRIOR);
  const addTerm = ({ members, strengths }: Matches, weight: number) => {
    for (let i = 0; i < members.length; i++) countHolder(fileOf[members[i]!]!);
    for (let i = 0; i < members.length; i++) {
      const unit = members[i]!;
      const score = weight * strengths[i]!;
      const others = shareWithout(fileOf[unit]!);
      if (score > strongest[unit]!) strongest[unit] = score;
      present[unit]! += weight;
      local[unit]! += score * others * others * others * others;
    }
    for (let i = 0; i < members.length; i++) holdersIn[fileOf[members[i]!]!] = 0;
  };
  for (const [term, { chance }] of wordWeights(query)) {
    const matches = searchersOf(query).body.match(term);
    addTerm(matches, chance * matches.idf);
  }
  return [
    { name: "strongest", level: "unit", values: strongest, relative: "share" },
    { name: "present", level: "unit", values: present, relative: "rank" },
    { name: "local", level: "unit", values: local, relative: "rank" },
  ];
}

function bestFunction(corpus: Corpus, scores: Float32Array, file: number): number {
  let highest = 0;
  for (let unit = corpus.firstUnit(file), end = corpus.firstUnit(file + 1); unit < end; unit++) {
    if (scores[unit]! > highest && !corpus.isStretch(unit)) highest = scores[unit]!;
  }
  return highest;
}

/** BM25 of each part of the report against a unit's code and its string literals. */
export const words: Signal = {
  name: "words",
  absent: "shares no words with the report",
  measure(query) {
    const { corpus } = query;
    const scores = bm25(query, "body", "odds");
    const bestIn = memoized((file: number) => bestFunction(corpus, scores, file));
    return {
      features: [
        ...bm25Features(query, "body", {
          ranked: ["odds", "chance", "title", "all"],
          shared: ["opening", "prose", "code", "log", "quoted", "joined", "asName", "message", "flag"],
        }),
        ...bm25Features(query, "literal", { shared: ["odds", "title", "log", "code"] }),
        ...termFeatures(query),
        topicFeature(query, "title", ["body", "owner"]),
        topicFeature(query, "key", ["body", "owner"]),
        featureOf("unit", "withinFile", (unit) => Math.min(1, scores[unit]! / (bestIn(corpus.fileOf[unit]!) || 1))),
      ],
      explain: (target) => explainWords(query, target),
    };
  },
};
