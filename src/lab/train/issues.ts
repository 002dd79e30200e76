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
import { checkpoint } from "./checkpoint.ts";
import { type Edits, editsOf } from "./edits.ts";

/** An issue whose base commit is in the clone. */
export interface Issue {
  readonly instance: Instance;
  /** The base commit's full id. */
  readonly commit: string;
}

/** A repository's issues, oldest first once they are `Issue`s. */
export interface Project<Item = Issue> {
  readonly folder: string;
  readonly issues: readonly Item[];
}

/** One project's part of a step of training, as plain data. What is done is stored in the folder `work`. */
export type Job<Item = Issue> = Project<Item> & { readonly work: string };

export interface JobControl {
  readonly signal?: AbortSignal;
  /** Called for each issue that is finished. */
  readonly onIssue?: () => void;
}

/** Bad input costs one issue. Any other failure stops the run. */
function passOver(error: unknown): undefined {
  if (error instanceof WherefixError && error.isBadInput) return undefined;
  throw error;
}

/** Orders the issues by commit time, so that neighbouring snapshots share most files. */
export function findCommits({ folder, issues, work }: Job<Instance>, { signal }: JobControl): Promise<Issue[]> {
  const find = async () => {
    const repository = await openRepository(folder);
    const found: Issue[] = [];
    for (const instance of issues) {
      const revision = await repository.revision(instance.base_commit, signal).catch(passOver);
      if (revision) found.push({ instance, commit: revision.commit });
    }
    const commits = await repository.commits([...new Set(found.map(({ commit }) => commit))], signal);
    const times = new Map(commits.map(({ id, time }) => [id, time]));
    return found.sort((a, b) => times.get(a.commit)! - times.get(b.commit)!);
  };
  // Before the next run, a missing commit may be fetched.
  const isWhole = (found: readonly Issue[]) => found.length === issues.length;
  return checkpoint(join(work, fingerprint(JSON.stringify([folder, issues]))), find, isWhole);
}

/** Some of the issues whose published labels take in tests are read as with `--tests`, so that one model serves both ways. */
function ranksTests({ instance_id, patch, gold_files, edited_files, edit_functions }: Instance): boolean {
  const hasTests = !patch && classifyPaths(gold_files ?? edited_files ?? []).some(({ role }) => role === "test");
  return hasTests && (hashText(instance_id) >>> 8) % 6 < (edit_functions?.length ? 1 : 4);
}

/** Runs `read` on each issue's query, or takes what an earlier run stored. Issues that give no query are left out. */
export async function readIssues<T>(
  { folder, issues, work, words }: Job & { readonly words?: WordModel },
  read: (query: Query, edits: Edits, issue: Issue) => T | undefined | Promise<T | undefined>,
  { signal, onIssue }: JobControl,
): Promise<T[]> {
  const repository = await openRepository(folder);
  const index = new RepositoryIndex(repository);
  const readOne = async (issue: Issue) => {
    const { instance, commit } = issue;
    const report = readReport(instance.problem_statement);
    const settings = { rev: commit, tests: ranksTests(instance), history: true, include: [], exclude: [] };
    const indexed = await index.load(settings, { signal }, { report });
    const edits = await editsOf(instance, indexed.corpus, (await repository.revision(commit, signal))!);
    return read(await buildQuery(report, indexed, words), edits, issue);
  };
  const results: T[] = [];
  for (const issue of issues) {
    signal?.throwIfAborted();
    const file = join(work, fingerprint(JSON.stringify(issue.instance)));
    const result = await checkpoint(file, () => readOne(issue).catch(passOver));
    if (result !== undefined) results.push(result);
    onIssue?.();
  }
  return results;
}
