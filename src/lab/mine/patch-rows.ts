import { classifyPaths } from "../../code/roles.ts";
import { type Fix, fixRow } from "../dataset/fixes.ts";
import { readLog } from "./commit-graph.ts";
import { bestDescribedFirst, commitReport, MAX_PATHS } from "./fixing-commits.ts";
import type { Site } from "./site.ts";

/** Recent snapshots share most of their files, so they are quick to index. */
const NEWEST_COMMITS = 3000;
/** A commit that edits more ranked files is a sweep, which no report could point at. */
const MAX_EDITED_FILES = 4;

/** Fixing commits of any kind of code, each with its patch and not ranked: issues for `train` and `eval`. */
export async function* patchRows({ name, repository, place, head, limit, duplicates, control, skip }: Site) {
  const log = await readLog(place, head, control.signal);
  const fixes = bestDescribedFirst(log.slice(0, NEWEST_COMMITS));
  const commits = await repository.commits(
    fixes.map(({ id }) => id),
    control.signal,
  );
  let found = 0;
  for (const [i, { id, time, message }] of fixes.entries()) {
    if (found >= limit) return;
    control.onProgress?.({ stage: `Reading fixes of ${name}`, done: found, total: Math.min(limit, fixes.length) });
    const { paths } = commits[i]!;
    const edited = classifyPaths(paths).filter(({ role }) => role === "source" || role === "other").length;
    const report = commitReport(message, paths);
    if (!report || edited === 0 || edited > MAX_EDITED_FILES || paths.length > MAX_PATHS) continue;
    const patch = await repository.patch(id, control.signal);
    if (!patch) continue;
    const row: Fix = { ...fixRow(name, { commit: id, base: patch.parent, time, report }, "commit"), patch: patch.diff };
    if (duplicates.admit(row)) {
      found++;
      yield row;
    } else skip("the report is a near-duplicate");
  }
}
