import { type GitPlace, gitOutput, records } from "../../repository/git.ts";
import type { Case } from "./example.ts";

export interface LoggedCommit {
  readonly id: string;
  readonly parents: readonly string[];
  /** Seconds since 1970, by the committer's clock. */
  readonly time: number;
  readonly message: string;
}

const LOG = ["log", "--date-order", "-z", "--format=%H %ct %P%n%B", "--encoding=UTF-8", "--no-color", "--no-notes"];

/** A commit and all its ancestors, merges included, newest first and each before its parents. */
export async function readLog(place: GitPlace, head: string, signal?: AbortSignal): Promise<LoggedCommit[]> {
  return records(await gitOutput(place, [...LOG, head, "--"], { signal })).map((record) => {
    const end = record.indexOf("\n");
    const [id = "", time, ...parents] = record.slice(0, end).trimEnd().split(" ");
    return { id, parents, time: Number(time), message: record.slice(end + 1).trimEnd() };
  });
}

/**
 * For each commit, its newest ancestor (or itself) on the first-parent line, and how far along the line that is. Every
 * commit that stands earlier on the line is its ancestor too. A history that was merged in whole has no such ancestors.
 */
function forkPoints(log: readonly LoggedCommit[]): Map<string, { commit: string; position: number }> {
  const line = log.slice(0, 1).map(({ id }) => id);
  for (const { id, parents } of log) if (id === line.at(-1) && parents[0]) line.push(parents[0]);
  line.reverse();

  const forks = new Map(line.map((commit, position) => [commit, { commit, position }]));
  for (const { id, parents } of log.toReversed()) {
    const [newest] = parents.flatMap((parent) => forks.get(parent) ?? []).sort((a, b) => b.position - a.position);
    if (newest && !forks.has(id)) forks.set(id, newest);
  }
  return forks;
}

/** Orders cases from old to new, so that each may be ranked in an earlier one's snapshot and never sees its future. */
export function alongTheLine(log: readonly LoggedCommit[], cases: readonly Omit<Case, "snapshot">[]): Case[] {
  const forks = forkPoints(log);
  const position = ({ row }: Pick<Case, "row">) => forks.get(row.base_commit)?.position ?? log.length;
  return cases
    .toSorted((a, b) => position(a) - position(b))
    .map((one) => {
      const fork = forks.get(one.row.base_commit);
      return { ...one, snapshot: fork?.commit ?? one.row.base_commit, mayShare: fork !== undefined };
    });
}
