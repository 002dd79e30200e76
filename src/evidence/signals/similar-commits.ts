import { memoized, oncePer } from "../../base/memo.ts";
import { best } from "../../index/bm25.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { History } from "../../index/history.ts";
import { ascending } from "../../index/view.ts";
import { excerpt } from "../../text/lines.ts";
import { codeNames } from "../code-names.ts";
import { foldersOf, levelAround } from "../folders.ts";
import { bm25 } from "../lexical.ts";
import { reportMatches } from "../matches.ts";
import { termsOfReport } from "../query-terms.ts";
import { sharedWords } from "../shared-words.ts";
import { type Feature, featureOf, featuresOf, type Signal, saturate } from "../signal.ts";
import { Sparse } from "../sparse.ts";

const SIMILAR = 60;
/** A name in more messages than this is an ordinary word. */
const MAX_NAMING = 300;
/** The power of a commit's likeness, so that the few most alike decide. */
const SHARPNESS = 3;
/** The commits that name a unit, and the age in commits of the last, that count as half of the most. */
const HALF_NAMINGS = 2;
const HALF_AGE = 300;
const SHORT_ID = 7;
const SHOWN_SUBJECT = 72;

/** The commits that changed a unit's file and name the unit, newest first. */
const commitsNaming = oncePer((corpus: Corpus) =>
  oncePer((history: History) => {
    const changesOf = memoized((file: number) => new Set(history.changesOf(corpus.files[file]!.path)));
    return memoized((unit: number): readonly number[] => {
      const { documents } = history.postings(codeNames(corpus).ofUnit(unit).whole);
      if (documents.length === 0 || documents.length > MAX_NAMING) return [];
      const own = changesOf(corpus.fileOf[unit]!);
      return ascending(documents.filter((commit) => own.has(commit)));
    });
  }),
);

/** What changed the last time that somebody used the report's words, and how often commits name a function. */
export const similarCommits: Signal = {
  name: "similar-commit",
  absent: "no commit with a similar message changed it",
  measure(query) {
    const { corpus, history } = query;
    const witness = new Map<number, number>();
    const features = (["chance", "title"] as const).flatMap((weighting): Feature[] => {
      const sum = new Sparse();
      const most = new Sparse();
      const recent = new Sparse();
      const scores = bm25(query, "commits", weighting);
      const similar = best(scores, SIMILAR);
      for (const commit of similar) {
        const { paths } = history!.commit(commit);
        const weight = (scores[commit]! / scores[similar[0]!]!) ** SHARPNESS / Math.sqrt(paths.length);
        for (const path of paths) {
          const file = corpus.fileAt(path);
          if (file === undefined) continue;
          sum.add(file, weight);
          most.raise(file, weight);
          recent.add(file, weight * (1 - saturate(commit, HALF_AGE)));
          if (!witness.has(file)) witness.set(file, commit);
        }
      }
      const inFolder = levelAround(corpus, foldersOf(corpus).own, (file) => sum.get(file));
      return [
        { name: `${weighting}.sum`, level: "file", values: sum, relative: "rank" },
        { name: `${weighting}.best`, level: "file", values: most, relative: "share" },
        { name: `${weighting}.recent`, level: "file", values: recent, relative: "share" },
        { name: `${weighting}.folder`, level: "file", values: inFolder, relative: "share" },
      ];
    });

    const likeness = bm25(query, "commits", "chance");
    const naming = history ? commitsNaming(corpus)(history) : () => [];
    const [named, namedAlike, namedLately] = featuresOf("unit", ["named", "namedAlike", "namedLately"], (unit) => {
      const commits = naming(unit);
      const alike = commits.reduce((most, commit) => Math.max(most, likeness[commit]!), 0);
      return [
        saturate(commits.length, HALF_NAMINGS),
        alike,
        commits.length > 0 ? 1 - saturate(commits[0]!, HALF_AGE) : 0,
      ];
    });
    // A sum favours the file that every commit changes. A mean asks what this file's commits are about.
    const typical = featureOf("file", "typical", (file) => {
      const commits = history?.changesOf(corpus.files[file]!.path) ?? [];
      return Math.sqrt(commits.reduce((sum, commit) => sum + likeness[commit]! ** 2, 0) / (commits.length + 2));
    });
    return {
      features: [
        ...features,
        { ...typical, relative: "share" },
        named!,
        { ...namedAlike!, relative: "share" },
        namedLately!,
      ],
      explain({ file, isFile }) {
        if (!history) return { reason: "no history was read" };
        if (!witness.has(file)) return undefined;
        const commit = witness.get(file)!;
        const { id, subject } = history.commit(commit);
        const matches = reportMatches(query)("commits");
        const shared = termsOfReport(query.report).filter((_, i) => matches[i]!.members.includes(commit));
        return {
          reason: `${isFile ? "was" : "its file was"} changed by ${id.slice(0, SHORT_ID)} '${excerpt(subject, SHOWN_SUBJECT)}'`,
          spans: sharedWords(
            query,
            shared.map(({ text }) => text),
          )?.spans,
        };
      },
    };
  },
};
