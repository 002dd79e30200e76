import { labelUses } from "../evidence/bridges/labels.ts";
import { namedPackages } from "../evidence/bridges/packages.ts";
import { throughSourceMaps } from "../evidence/bridges/source-maps.ts";
import type { Query } from "../evidence/query.ts";
import type { Circumstances } from "../evidence/runs/gather.ts";
import { leadsIn, NO_LEADS } from "../evidence/runs/leads.ts";
import type { Indexed } from "../index/repository-index.ts";
import type { WordModel } from "../models/ranker.ts";
import type { Settings } from "../options/options.ts";
import { RUN_OPTIONS } from "../options/runs.ts";
import { isLearned } from "../pipelines/pipelines.ts";
import type { Report } from "../report/report.ts";

/** What a report is ranked against: a snapshot, or the part of one that a search server retrieved for it. */
export type Searched = Indexed & Pick<Query, "whole">;

/**
 * The one place where inputs become a query, for answering, mining and training alike. Only with `circumstances` does it
 * hold the facts of a failing run or a regression.
 */
export async function buildQuery(
  given: Report,
  searched: Searched,
  wordModel: WordModel | undefined,
  circumstances?: Omit<Circumstances, keyof Indexed>,
): Promise<Query> {
  const { corpus, history, whole, resources } = searched;
  const report = resources ? await throughSourceMaps(given, corpus, resources) : given;
  const labels = resources && (await labelUses(report, corpus, resources));
  const packages = namedPackages(report, corpus, (await resources?.summaries()) ?? []);
  const query = { report, corpus, history, whole, wordModel, labels, packages };
  // The same object, since what is computed for a query is kept with it.
  return circumstances ? Object.assign(query, await runOf(query, { ...searched, ...circumstances })) : query;
}

async function runOf(query: Query, circumstances: Circumstances): Promise<Pick<Query, "run" | "required">> {
  const { settings, repository } = circumstances;
  if (!isLearned(settings)) return {};
  const leads = leadsIn(query.report, repository?.root);
  if (!leads && RUN_OPTIONS.every((name) => settings[name] === undefined)) return {};
  return (await import("../evidence/runs/gather.ts")).gatherRun(query, leads ?? NO_LEADS, circumstances);
}

export function runWarnings({ run }: Query, { since }: Settings): string[] {
  return since !== undefined && !run?.changes ? [`None of the code that is ranked has changed since ${since}.`] : [];
}
