import type { Corpus } from "../../index/corpus.ts";
import type { History } from "../../index/history.ts";
import { count } from "../../text/count.ts";
import { oncePer } from "../../text/memo.ts";
import { type Feature, type Signal, saturate } from "../signal.ts";

/** In commits, not days, so that it suits busy and quiet projects alike. */
const HALF_LIFE = 400;

function featuresOf(corpus: Corpus, history: History | undefined): Feature[] {
  const blank = () => new Float32Array(corpus.files.length);
  const [changes, fixes, recent, fresh, young] = [blank(), blank(), blank(), blank(), blank()];
  for (let file = 0; history && file < corpus.files.length; file++) {
    const commits = corpus.listOf(file) ? history.changesOf(corpus.files[file]!.path) : [];
    if (commits.length === 0) continue;
    for (let i = 0; i < commits.length; i++) {
      const commit = commits[i]!;
      const share = 1 / Math.sqrt(history.pathCounts[commit]!);
      changes[file]! += share;
      recent[file]! += share * 0.5 ** (commit / HALF_LIFE);
      if (history.fixes[commit]) fixes[file]! += share * 0.5 ** (commit / (5 * HALF_LIFE));
    }
    changes[file] = Math.log1p(changes[file]!);
    fixes[file] = Math.log1p(fixes[file]!);
    recent[file] = Math.log1p(recent[file]!);
    fresh[file] = 1 - saturate(history.ageInDays(commits[0]!), 30);
    young[file] = 1 - saturate(history.ageInDays(commits.at(-1)!), 180);
  }
  return [
    { name: "changes", level: "file", values: changes, relative: "share" },
    { name: "fixes", level: "file", values: fixes, relative: "share", pull: 0.5 },
    { name: "recent", level: "file", values: recent, relative: "share", pull: 0.3 },
    { name: "fresh", level: "file", values: fresh },
    { name: "young", level: "file", values: young },
    { name: "known", level: "file", values: () => Number(history !== undefined) },
  ];
}

/** These do not depend on the report. */
const knownFeatures = oncePer((corpus: Corpus) => oncePer((history: History) => featuresOf(corpus, history)));

/** How often and how lately a file was changed and fixed. */
export const churn: Signal = {
  name: "churn",
  absent: "no history was read",
  measure({ corpus, history }) {
    return {
      features: history ? knownFeatures(corpus)(history) : featuresOf(corpus, undefined),
      explain({ file, isFile }) {
        if (!history) return undefined;
        const commits = history.changesOf(corpus.files[file]!.path);
        const fixes = commits.filter((commit) => history.fixes[commit]).length;
        const last =
          commits.length > 0
            ? `, the last ${Math.round(history.ageInDays(commits[0]!))} days before the newest commit`
            : "";
        return {
          reason: `${commits.length} of ${history.size} commits changed ${isFile ? "it" : "its file"} (${count(fixes, "fix", "fixes")}${last})`,
        };
      },
    };
  },
};
