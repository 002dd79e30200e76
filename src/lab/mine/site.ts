import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import type { GitPlace } from "../../repository/git.ts";
import { locate } from "../../repository/locate.ts";
import { openRepository } from "../../repository/open.ts";
import type { Repository } from "../../repository/snapshot.ts";
import type { Duplicates } from "./duplicates.ts";

/** A repository that is being mined. */
export interface Site {
  /** The rows' `repo`. */
  readonly name: string;
  readonly repository: Repository;
  readonly place: GitPlace;
  /** The commit whose history is mined. */
  readonly head: string;
  /** The most reports to take from it. */
  readonly limit: number;
  /** Shared by all the repositories of a run. */
  readonly duplicates: Duplicates;
  /** A folder for what an interrupted run should not have to fetch again. It goes when the repository is done. */
  readonly notes: string;
  readonly control: RunControl;
  /** Counts a report that gave no row. */
  skip(reason: string): void;
}

export async function openHistory(
  location: string,
  rev: string | undefined,
  control: RunControl,
): Promise<Pick<Site, "repository" | "place" | "head">> {
  const repository = { ...(await openRepository(location, control)), subfolder: "" };
  const { place } = await locate(repository.root, control.signal);
  if (!place) {
    throw new WherefixError("repository-not-found", `${location} has no git history to mine. Give --repo a clone.`);
  }
  const { commit } = await repository.snapshot({ rev: rev ?? "HEAD", wanted: () => false, signal: control.signal });
  return { repository, place, head: commit! };
}
