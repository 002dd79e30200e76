import { join } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { fingerprint } from "../../cache/file.ts";
import { classifyPaths } from "../../code/roles.ts";
import type { Query } from "../../evidence/query.ts";
import { RepositoryIndex } from "../../index/repository-index.ts";
import { buildQuery } from "../../localize/query.ts";
import type { WordModel } from "../../models/ranker.ts";
import { readReport } from "../../report/read.ts";
import { openRepository } from "../../repository/open.ts";
import { hashText } from "../../text/hash.ts";
import type { Instance } from "../dataset/instance.ts";
import { type Labelled, labelInOrder, NO_CODE } from "../evaluate/gold.ts";
import { checkpoint } from "./checkpoint.ts";

/** A repository's issues. Labelled ones are oldest first. */
export interface Project<Issue = Labelled> {
  readonly folder: string;
  readonly issues: readonly Issue[];
}

/** One project's part of a step of training, as plain data. What is done is stored in the folder `work`. */
export type Job<Issue = Labelled> = Project<Issue> & { readonly work: string };

export interface JobControl {
  readonly signal?: AbortSignal;
  /** Called for each issue that is finished. */
  readonly onIssue?: () => void;
}

export async function labelIssues(
  { folder, issues, work }: Job<Instance>,
  { signal }: JobControl,
): Promise<Labelled[]> {
  const reasons: string[] = [];
  return checkpoint(
    join(work, fingerprint(JSON.stringify([folder, issues]))),
    async () => labelInOrder(issues, await openRepository(folder), { signal }, (_, reason) => reasons.push(reason)),
    // Before the next run, a missing commit may be fetched or the clone mended.
    () => reasons.every((reason) => reason === NO_CODE),
  );
}

/** Some of the issues whose labels take in tests are read as with `--tests`, so that one model serves both ways. */
function ranksTests({ instance, labels }: Labelled): boolean {
  const hasTests = classifyPaths(labels.files).some(({ role }) => role === "test");
  return hasTests && (hashText(instance.instance_id) >>> 8) % 6 < (labels.functions.length > 0 ? 1 : 4);
}

/** Runs `read` on each issue's query, or takes what an earlier run stored. Issues that give no query are left out. */
export async function readIssues<T>(
  { folder, issues, work, wordModel }: Job & { readonly wordModel?: WordModel },
  read: (query: Query, issue: Labelled) => T | undefined | Promise<T | undefined>,
  { signal, onIssue }: JobControl,
): Promise<T[]> {
  const index = new RepositoryIndex(await openRepository(folder));
  const results: T[] = [];
  for (const issue of issues) {
    signal?.throwIfAborted();
    const result = await checkpoint(join(work, fingerprint(JSON.stringify(issue.instance))), async () => {
      try {
        const report = readReport(issue.instance.problem_statement);
        const settings = { rev: issue.commit, tests: ranksTests(issue), history: true, include: [], exclude: [] };
        return await read(
          await buildQuery(report, await index.load(settings, { signal }, { report }), wordModel),
          issue,
        );
      } catch (error) {
        if (error instanceof WherefixError && error.isBadInput) return undefined;
        throw error;
      }
    });
    if (result !== undefined) results.push(result);
    onIssue?.();
  }
  return results;
}
