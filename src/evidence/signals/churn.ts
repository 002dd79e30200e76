import { memoized, oncePer } from "../../base/memo.ts";
import type { History } from "../../index/history.ts";
import { count } from "../../text/count.ts";
import { type Feature, featureOf, featuresOf, type Signal, saturate } from "../signal.ts";

/** In commits, not days, so that they suit busy and quiet projects alike. */
const HALF_LIVES = { recent: 400, fixes: 2000, latest: 20 };
/** The days since a file's last change, and since its first, at which it is half fresh and half young. */
const HALF_AGES = { fresh: 30, young: 180 };
/** So many of the newest commits are the present work. */
const BUSY_COMMITS = 150;
/** In changed files, a test and a changelog included. */
const SMALL_COMMIT = 4;

/** The ranker sees the first three as shares of the best candidate's. */
const RELATIVE = ["changes", "fixes", "recent"];
const MEASURES = [...RELATIVE, "fresh", "young", "latest", "busy", "fixShare", "smallShare", "smallFixes"];

/** The `MEASURES` of a path. A commit of many files counts less for each. */
const churnIn = oncePer((history: History) =>
  memoized((path: string): number[] => {
    const commits = history.changesOf(path);
    if (commits.length === 0) return MEASURES.map(() => 0);
    const sums = { changes: 0, fixes: 0, recent: 0, busy: 0, allFixes: 0, small: 0, smallFixes: 0 };
    for (const commit of commits) {
      const share = 1 / Math.sqrt(history.pathCounts[commit]!);
      const isFix = history.fixes[commit]!;
      // A file that only changes beside many others, such as a manifest, is seldom where a fault lies.
      const isSmall = Number(history.pathCounts[commit]! <= SMALL_COMMIT);
      sums.changes += share;
      sums.fixes += isFix * share * 0.5 ** (commit / HALF_LIVES.fixes);
      sums.recent += share * 0.5 ** (commit / HALF_LIVES.recent);
      sums.busy += Number(commit < BUSY_COMMITS);
      sums.allFixes += isFix;
      sums.small += isSmall;
      sums.smallFixes += isFix * isSmall;
    }
    const newness = (commit: number, days: number) => 1 - saturate(history.ageInDays(commit), days);
    return [
      ...[sums.changes, sums.fixes, sums.recent].map(Math.log1p),
      newness(commits[0]!, HALF_AGES.fresh),
      newness(commits.at(-1)!, HALF_AGES.young),
      1 - saturate(commits[0]!, HALF_LIVES.latest),
      saturate(sums.busy, 3),
      sums.allFixes / (commits.length + 2),
      sums.small / (commits.length + 2),
      Math.log1p(sums.smallFixes) / 5,
    ];
  }),
);

/** How often and how lately a file was changed and fixed. */
export const churn: Signal = {
  name: "churn",
  absent: "no history was read",
  measure({ corpus, history }) {
    const commitsOf = (file: number) => history?.changesOf(corpus.files[file]!.path) ?? [];
    const measured = featuresOf("file", MEASURES, (file) =>
      history ? churnIn(history)(corpus.files[file]!.path) : MEASURES.map(() => 0),
    );
    return {
      features: [
        ...measured.map((one): Feature => (RELATIVE.includes(one.name) ? { ...one, relative: "share" } : one)),
        featureOf("file", "known", () => Number(history !== undefined)),
      ],
      explain({ file, isFile }) {
        if (!history) return undefined;
        const commits = commitsOf(file);
        const fixed = commits.filter((commit) => history.fixes[commit]).length;
        const last =
          commits.length > 0
            ? `, the last ${count(Math.round(history.ageInDays(commits[0]!)), "day")} before the newest commit`
            : "";
        return {
          reason: `${commits.length} of ${history.size} commits changed ${isFile ? "it" : "its file"} (${count(fixed, "fix", "fixes")}${last})`,
        };
      },
    };
  },
};
