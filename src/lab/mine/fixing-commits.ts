import { describesSomething, fixReport } from "../dataset/fix-message.ts";
import type { LoggedCommit } from "./commit-graph.ts";
import { withoutGiveaways } from "./message.ts";

/** A commit that changes more files, tests and documents included, is a sweep. */
export const MAX_PATHS = 30;
/** A message of this many words says more than a subject can. */
const DESCRIPTIVE_WORDS = 16;

/** The fixes in a log: the newest of those whose message has a body, then the newest of the others. */
export function bestDescribedFirst(log: readonly LoggedCommit[]): LoggedCommit[] {
  const descriptive: LoggedCommit[] = [];
  const terse: LoggedCommit[] = [];
  for (const commit of log) {
    const message = commit.parents.length === 1 ? fixReport(commit.message) : undefined;
    if (message === undefined) continue;
    const words = withoutGiveaways(message, []).split(/\s+/, DESCRIPTIVE_WORDS).length;
    (words >= DESCRIPTIVE_WORDS ? descriptive : terse).push({ ...commit, message });
  }
  return [...descriptive, ...terse];
}

/** A fix's message as a report, if it still describes something without the names of the changed files. */
export function commitReport(message: string, changedPaths: readonly string[]): string | undefined {
  const report = withoutGiveaways(message, changedPaths);
  return describesSomething(report) ? report : undefined;
}
