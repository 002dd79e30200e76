import { fixRow, isFocused } from "../dataset/fixes.ts";
import { alongTheLine, readLog } from "./commit-graph.ts";
import { editedFunctions } from "./edited-functions.ts";
import type { Case } from "./example.ts";
import { bestDescribedFirst, commitReport, MAX_PATHS } from "./fixing-commits.ts";
import type { Site } from "./site.ts";

const COMMITS_PER_READ = 100;
/** A commit that changes more is a sweep, which no report could point at. */
const MAX_FUNCTIONS = 6;

/** Fixing commits with their messages as reports: the newest of those with a body, then the newest of the others. */
export async function commitCases(site: Site): Promise<Case[]> {
  const { name, repository, place, limit, duplicates, control } = site;
  const log = await readLog(place, site.head, control.signal);
  const fixes = bestDescribedFirst(log);
  const found: Omit<Case, "snapshot">[] = [];

  for (let at = 0; at < fixes.length && found.length < limit; ) {
    control.onProgress?.({
      stage: `Reading fixes of ${name}`,
      done: found.length,
      total: Math.min(limit, fixes.length),
    });
    const some = fixes.slice(at, at + Math.min(COMMITS_PER_READ, 2 * (limit - found.length)));
    at += some.length;
    const commits = await repository.commits(
      some.map(({ id }) => id),
      control.signal,
    );
    const steps = some.flatMap(({ id, parents, time, message }, i) => {
      const commit = commits[i]!;
      const report = commitReport(message, commit.paths);
      const isUsable = commit.paths.length <= MAX_PATHS && isFocused(commit);
      return report && isUsable ? { commit: id, base: parents[0]!, time, report } : [];
    });
    for (const [i, { positives, fields }] of (await editedFunctions(place, steps, control.signal)).entries()) {
      if (positives.length === 0 || positives.length > MAX_FUNCTIONS || found.length >= limit) continue;
      const row = { ...fixRow(name, steps[i]!, "commit"), ...fields };
      if (duplicates.admit(row)) found.push({ row, positives });
      else site.skip("the report is a near-duplicate");
    }
  }
  return alongTheLine(log, found);
}
