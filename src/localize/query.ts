import { labelUses } from "../evidence/bridges/labels.ts";
import { namedPackages } from "../evidence/bridges/packages.ts";
import { throughSourceMaps } from "../evidence/bridges/source-maps.ts";
import type { Query } from "../evidence/query.ts";
import type { Indexed } from "../index/repository-index.ts";
import type { WordModel } from "../models/ranker.ts";
import type { Report } from "../report/report.ts";

/** What a report is ranked against: a snapshot, or the part of one that a search server retrieved for it. */
export type Searched = Indexed & Pick<Query, "whole">;

/** The one place where inputs become a query, for answering, mining and training alike. */
export async function buildQuery(given: Report, searched: Searched, wordModel: WordModel | undefined): Promise<Query> {
  const { corpus, history, whole, resources } = searched;
  const report = resources ? await throughSourceMaps(given, corpus, resources) : given;
  const labels = resources && (await labelUses(report, corpus, resources));
  const packages = namedPackages(report, corpus, (await resources?.summaries()) ?? []);
  return { report, corpus, history, whole, wordModel, labels, packages };
}
