import { type GitPlace, gitOutput } from "../../repository/git.ts";

export interface Release {
  readonly tag: string;
  readonly commit: string;
  readonly time: number;
}

/** What is the same for `1.2 GA (Codd)`, `v1.2.0.RELEASE` and `LANG_1_2`. Nothing for a name without a version. */
export function versionKey(name: string): string | undefined {
  const version = /(?:^|[^a-z\d])[vr]?(\d[^(]*)/.exec(name.toLowerCase())?.[1];
  const steps = version?.match(/\d+|[a-z]+/g)?.filter((step) => !["release", "final", "ga"].includes(step));
  if (!steps) return undefined;
  const word = steps.findIndex((step) => !/\d/.test(step));
  const numbers = steps.splice(0, word < 0 ? steps.length : word).map(Number);
  while (numbers.length > 1 && numbers.at(-1) === 0) numbers.pop();
  return [...numbers, ...steps].join(".");
}

/** A starred field is that of the commit behind an annotated tag. */
const FIELDS = "%(refname:strip=2) %(objectname) %(committerdate:unix) %(*objectname) %(*committerdate:unix)";

/** The repository's tags by `versionKey`. Of several for one version, the shortest name wins. */
export async function readReleases(place: GitPlace, signal?: AbortSignal): Promise<Map<string, Release>> {
  const releases = new Map<string, Release>();
  const listing = await gitOutput(place, ["for-each-ref", `--format=${FIELDS}`, "refs/tags"], { signal });
  for (const line of listing.split("\n")) {
    const [tag = "", ...fields] = line.split(" ");
    const [commit, time] = fields[2] ? fields.slice(2) : fields;
    const key = versionKey(tag);
    if (!key || !commit || !time) continue;
    const rival = releases.get(key);
    if (!rival || tag.length < rival.tag.length) releases.set(key, { tag, commit, time: Number(time) });
  }
  return releases;
}
