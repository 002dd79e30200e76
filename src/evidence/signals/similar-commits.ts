import { symbolsOf } from "../../graph/symbols.ts";
import { best } from "../../index/bm25.ts";
import { fileNumbers } from "../../index/file-numbers.ts";
import { excerpt } from "../../text/lines.ts";
import { remember } from "../../text/memo.ts";
import { termsOf, wholeTerm } from "../../text/terms.ts";
import { bm25, sharedWords } from "../lexical.ts";
import { searchersOf } from "../matches.ts";
import { type Feature, raise, type Signal, saturate } from "../signal.ts";

const SIMILAR = 60;
/** A name in more messages than this is an ordinary word. */
const MAX_NAMING = 300;

/** What changed the last time that somebody used the report's words, and how often commits name a function. */
export const similarCommits: Signal = {
  name: "similar-commit",
  absent: "no commit with a similar message changed it",
  measure(query) {
    const { corpus, history } = query;
    const numbers = history && fileNumbers(corpus);
    const witness = new Map<number, number>();
    const features = (["chance", "title"] as const).flatMap((reading): Feature[] => {
      const sum = new Float32Array(corpus.files.length);
      const most = new Float32Array(corpus.files.length);
      const scores = bm25(query, "commits", reading);
      const similar = best(scores, SIMILAR);
      for (const commit of similar) {
        const { paths } = history!.commit(commit);
        const weight = (scores[commit]! / scores[similar[0]!]!) ** 3 / Math.sqrt(paths.length);
        for (const path of paths) {
          const file = numbers!.get(path);
          if (file === undefined) continue;
          sum[file]! += weight;
          raise(most, file, weight);
          if (!witness.has(file)) witness.set(file, commit);
        }
      }
      return [
        { name: `${reading}.sum`, level: "file", values: sum, relative: "rank", pull: 0.4 },
        { name: `${reading}.best`, level: "file", values: most, relative: "share" },
      ];
    });

    const changes = new Map<number, Set<number>>();
    const known = new Map<number, number[]>();
    const commitsNaming = (unit: number) => {
      const { members } = searchersOf(query).commits.match(wholeTerm(symbolsOf(corpus).nameOf(unit)));
      if (!history || members.length === 0 || members.length > MAX_NAMING) return [];
      const own = remember(changes, corpus.fileOf[unit]!, () => new Set(history.changesOf(corpus.pathOf(unit))));
      return members.filter((commit) => own.has(commit));
    };
    const naming = (unit: number) => remember(known, unit, commitsNaming);
    const likeness = bm25(query, "commits", "chance");
    const greatest = (unit: number, value: (commit: number) => number) =>
      naming(unit).reduce((most, commit) => Math.max(most, value(commit)), 0);
    return {
      features: [
        ...features,
        { name: "named", level: "unit", values: (unit) => saturate(naming(unit).length, 2) },
        {
          name: "namedAlike",
          level: "unit",
          values: (unit) => greatest(unit, (commit) => likeness[commit]!),
          relative: "share",
        },
        { name: "namedLately", level: "unit", values: (unit) => greatest(unit, (commit) => 1 - saturate(commit, 300)) },
      ],
      explain({ file, isFile }) {
        if (!history) return { reason: "no history was read" };
        if (!witness.has(file)) return undefined;
        const { id, subject } = history.commit(witness.get(file)!);
        return {
          reason: `${isFile ? "was" : "its file was"} changed by ${id.slice(0, 7)} '${excerpt(subject, 72)}'`,
          spans: sharedWords(query, termsOf(subject))?.spans,
        };
      },
    };
  },
};
