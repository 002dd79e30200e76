import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { issueTexts } from "../../github/issue-texts.ts";
import type { Settings } from "../../options/options.ts";
import { leadingChance } from "../../ranker/ranking.ts";
import { repositoryName } from "../../repository/name.ts";
import { openRepository } from "../../repository/open.ts";
import type { Repository } from "../../repository/snapshot.ts";
import { withoutSecrets } from "../../text/secrets/secrets.ts";
import { type Fix, fixesOf } from "../dataset/fixes.ts";
import type { Labels } from "../dataset/labels.ts";
import { type Advice, adviceFrom, FOUND_WITHIN } from "./advice.ts";
import type { Judgement } from "./metrics.ts";
import type { NamedPlace } from "./outcome.ts";
import { evaluate } from "./run.ts";
import { type Summary, summarize } from "./summary.ts";

export interface FixRequest extends RunControl {
  /** By default, the repository around the current folder. */
  readonly repo?: string;
  readonly settings: Settings;
  /** How many fixes, counted from the newest. */
  readonly last: number;
  /** `OWNER/NAME` on GitHub, whose issues are the reports in place of commit messages. */
  readonly issues?: string;
}

export interface RecentFixes {
  readonly repository: Repository;
  /** Newest first. */
  readonly fixes: readonly Fix[];
  /** By `instance_id`. */
  readonly labels: ReadonlyMap<string, Labels>;
  readonly settings: Settings;
  /** The one that the request named, or empty. */
  readonly subfolder: string;
}

/** The rank of the first right hit at some levels; `null` where none was returned, or the fix edits none. */
export type FirstRanks = Readonly<Record<"place" | "editedFile" | "file" | "function", number | null>>;

export interface Replay {
  readonly commit: string;
  readonly fixedAt: string;
  /** The report's first line. */
  readonly title: string;
  readonly report: string;
  readonly files: readonly string[];
  readonly functions: readonly string[];
  /** The places that the fix edited, and the first of those that were ranked. */
  readonly edited: readonly NamedPlace[];
  readonly ranked: readonly NamedPlace[];
  /** Of the best place or file. */
  readonly confidence: number | null;
  readonly ranks: FirstRanks;
  readonly bm25?: FirstRanks;
}

export interface Backtest extends Summary {
  readonly repository: string;
  readonly reports: "commit messages" | "issues";
  readonly advice: Advice;
  /** Newest first. */
  readonly fixes: readonly Replay[];
}

export async function recentFixes(request: FixRequest): Promise<RecentFixes> {
  const { repo, last, issues, settings, signal, onProgress } = request;
  const repository = await openRepository(repo ?? ".", request);
  const subfolder = repo === undefined ? "" : repository.subfolder;
  const search = {
    name: issues ?? (await repositoryName(repo ?? ".", signal)),
    rev: settings.rev,
    scope: { subfolder, globs: [settings] },
    issueText: issues === undefined ? undefined : await issueTexts(issues, signal),
    signal,
  };
  const fixes: Fix[] = [];
  const labels = new Map<string, Labels>();
  for await (const found of fixesOf(repository, search)) {
    fixes.push(found.fix);
    labels.set(found.fix.instance_id, found.labels);
    onProgress?.({ stage: "Finding fixes", done: fixes.length, total: last });
    if (fixes.length === last) break;
  }
  if (fixes.length === 0) {
    const sign = issues ? 'closes an issue ("Fixes #12")' : "says that it fixes something";
    const { commit } = await repository.snapshot({ rev: settings.rev, wanted: () => false, signal });
    const message = commit
      ? `No commit in ${repository.root} edits existing code and ${sign}. If the clone is shallow, run git fetch --unshallow.`
      : `${repository.root} has no git history to replay. Run this in a clone, or pass one as --repo.`;
    throw new WherefixError("not-found", message);
  }
  return { repository, fixes, labels, settings, subfolder };
}

/** Ranks each fix's report on the commit before it, with only the history that existed then. */
export async function backtest(
  { repository, fixes, labels, ...scope }: RecentFixes,
  control: RunControl = {},
): Promise<Backtest> {
  const clones = { find: async () => repository.root };
  const run = await evaluate({ ...control, ...scope, instances: fixes, clones, labels: { known: labels } });
  const fixOf = new Map(fixes.map((fix) => [fix.instance_id, fix]));
  const replays = run.outcomes.map((outcome): Replay => {
    const { instance_id, gold, edited, places, fileConfidence = null, judgement, baseline } = outcome;
    const fix = fixOf.get(instance_id)!;
    const report = withoutSecrets(fix.problem_statement);
    return {
      commit: fix.fix_commit,
      fixedAt: fix.fixed_at,
      title: report.split("\n", 1)[0]!.trim(),
      report,
      files: gold.files,
      functions: gold.functions,
      edited,
      ranked: places.slice(0, FOUND_WITHIN),
      confidence: leadingChance({ places, files: [{ confidence: fileConfidence }] }),
      ranks: firstRanks(judgement),
      bm25: baseline && firstRanks(baseline.judgement),
    };
  });
  const { repo, report_source } = fixes[0]!;
  const reports = report_source === "issue" ? "issues" : "commit messages";
  const trials = replays.map(({ ranks, confidence }) => ({ rank: ranks.place, confidence }));
  const suitsAction = scope.settings.pipeline === "fast" && !scope.settings.ranker;
  const advice = adviceFrom(trials, { suitsAction, areIssues: reports === "issues" });
  return { repository: repo, reports, advice, ...summarize(run), fixes: replays };
}

function firstRanks(judgement: Judgement): FirstRanks {
  const first = (level: keyof FirstRanks) => judgement[level]?.ranks[0] ?? null;
  return { place: first("place"), editedFile: first("editedFile"), file: first("file"), function: first("function") };
}
