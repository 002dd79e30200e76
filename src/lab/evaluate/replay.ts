import { join } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { open } from "../../localize/localizer.ts";
import type { Result, Verdict } from "../../localize/result.ts";
import { withoutSecrets } from "../../text/secrets/secrets.ts";
import { editedPlacesOf } from "../dataset/marks.ts";
import { type FixRequest, recentFixes } from "./backtest.ts";

/** Of a fix that edits more places, those with most edited lines. */
const EXPLAINED_PLACES = 3;

export interface ReplayedFix {
  readonly report: string;
  readonly result: Result;
  /** Where the edited places stand, and why. */
  readonly edited: readonly Verdict[];
}

/** One fix of a backtest, in full. */
export async function replayFix(commit: string, request: Omit<FixRequest, "last">): Promise<ReplayedFix> {
  const { signal, onProgress } = request;
  const settings = { ...request.settings, rev: commit };
  const { repository, fixes, labels, subfolder } = await recentFixes({ ...request, settings, last: 1 });
  const fix = fixes[0]!;
  if (fix.fix_commit !== (await repository.revision(commit, signal))?.commit) {
    const advice = "Give a commit from a backtest's results, with the same options.";
    throw new WherefixError("not-found", `${commit} is not a fix that a backtest counts. ${advice}`);
  }
  const report = fix.problem_statement;
  const query = { ...settings, report, rev: fix.base_commit, snippets: true, signal, onProgress };
  const localizer = await open({ repo: join(repository.root, subfolder), signal });
  const result = await localizer.localize(query);
  const edited: Verdict[] = [];
  for (const { path, startLine } of editedPlacesOf(labels.get(fix.instance_id)!).slice(0, EXPLAINED_PLACES)) {
    edited.push(await localizer.why({ ...query, path, line: startLine }));
  }
  return { report: withoutSecrets(report), result, edited };
}
