import { churnOf } from "../../index/churn.ts";
import { count } from "../../text/count.ts";
import { type Feature, featureOf, type Signal, saturate } from "../signal.ts";
import { Sparse } from "../sparse.ts";

/** The days since a file's last change, and since its first, at which it is half fresh and half young. */
const FRESH_DAYS = 30;
const YOUNG_DAYS = 180;

/** How often and how lately a file was changed and fixed. */
export const churn: Signal = {
  name: "churn",
  absent: "no history was read",
  measure({ corpus, history }) {
    const none = new Sparse();
    const { changes = none, fixes = none, recent = none } = history ? churnOf(corpus, history) : {};
    const commitsOf = (file: number) => history?.changesOf(corpus.files[file]!.path) ?? [];
    const newness = (commit: number | undefined, days: number) =>
      commit === undefined ? 0 : 1 - saturate(history!.ageInDays(commit), days);
    const features: Feature[] = [
      { name: "changes", level: "file", values: changes, relative: "share" },
      { name: "fixes", level: "file", values: fixes, relative: "share", pull: 0.5 },
      { name: "recent", level: "file", values: recent, relative: "share", pull: 0.3 },
      featureOf("file", "fresh", (file) => newness(commitsOf(file)[0], FRESH_DAYS)),
      featureOf("file", "young", (file) => newness(commitsOf(file).at(-1), YOUNG_DAYS)),
      featureOf("file", "known", () => Number(history !== undefined)),
    ];
    return {
      features,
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
