import type { Report } from "../../report/report.ts";
import { type Blame, blames } from "../../report/runs/blames.ts";
import { type VersionClaim, versionClaims } from "../../report/runs/versions.ts";

/** What a report says of a run or a regression, before the repository is asked. */
export interface Leads {
  readonly blames: readonly Blame[];
  readonly versions: readonly VersionClaim[];
  /** Whether its paths are those of this very checkout. */
  readonly ranHere: boolean;
}

/** Nothing for an ordinary issue, which then costs nothing more. */
export function leadsIn(report: Report, root: string | undefined): Leads | undefined {
  const folder = root?.replaceAll("\\", "/");
  const frames = report.traces.flatMap((trace) => trace.frames);
  const ranHere =
    root !== undefined &&
    (frames.some(({ path }) => path?.startsWith(`${folder}/`)) || report.text.includes(`rootdir: ${root}\n`));
  const leads = { blames: blames(report), versions: versionClaims(report), ranHere };
  const hasRange = leads.blames.length > 0 || leads.versions.some(({ verdict }) => verdict !== "bad");
  return hasRange || ranHere || report.failures.length > 0 ? leads : undefined;
}

export const NO_LEADS: Leads = { blames: [], versions: [], ranHere: false };
