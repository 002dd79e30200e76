// Between which two commits the fault came in.
import { basename } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import type { Corpus } from "../../index/corpus.ts";
import type { Blame } from "../../report/runs/blames.ts";
import type { VersionClaim } from "../../report/runs/versions.ts";
import { repositoryName } from "../../repository/name.ts";
import type { Ranges, Tag } from "../../repository/ranges.ts";
import { shortId } from "../../text/short-id.ts";
import type { Span } from "../../text/span.ts";

export interface Range {
  readonly good: string;
  /** Absent where the range ends with the snapshot itself, uncommitted edits included. */
  readonly bad?: string;
  readonly when: string;
  readonly spans: readonly Span[];
}

/** The snapshot's commit, and the history in which to look. */
export interface Timeline {
  readonly ranges: Ranges;
  readonly head: string;
}

/** Where `good` lies on another branch, what that branch has added since is none of this one's doing. */
async function forkOf({ ranges }: Timeline, good: string, bad: string): Promise<string> {
  return (await ranges.mergeBase(good, bad)) ?? good;
}

export async function rangeSince(timeline: Timeline, since: string): Promise<Range> {
  const { ranges, head } = timeline;
  const tagged = async () => tagsOf(await ranges.tagNames(), since.replace(/^v/, ""))[0];
  const good = (await ranges.commitNamed(since)) ?? (await ranges.commitNamed(`refs/tags/${(await tagged()) ?? ""}`));
  if (good)
    return {
      good: await forkOf(timeline, good, head),
      when: `since ${since === good ? shortId(good) : since}`,
      spans: [],
    };
  throw new WherefixError(
    "unknown-revision",
    `No commit ${JSON.stringify(since)} here. Fetch it, or pass another --since.`,
  );
}

export async function branchRange({ ranges, head }: Timeline): Promise<Range | undefined> {
  const good = await ranges.branchPoint(head);
  return good && good !== head ? { good, when: "on this branch", spans: [] } : undefined;
}

/** Whether a name beside a version or in a link is this project's own: its repository's, or a top folder's. */
export async function ownNames(root: string, corpus: Corpus): Promise<(product: string | undefined) => boolean> {
  const folded = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");
  const folders = corpus.files.flatMap(({ path, role }) => {
    const steps = path.split("/", 3).slice(0, -1);
    return role === "source" ? steps.slice(0, /^(?:src|lib|packages|crates)$/.test(steps[0] ?? "") ? 2 : 1) : [];
  });
  const projects = [basename(await repositoryName(root)), basename(root)];
  const names = new Set(
    [...projects, ...projects.flatMap((name) => name.split(/[-+.]/)), ...new Set(folders)].map(folded),
  );
  return (product) => product === undefined || names.has(folded(product)) || names.has(folded(product.split("-")[0]!));
}

/** Only an ancestor of the snapshot can be to blame for it. */
export async function blamedRange({ ranges, head }: Timeline, blamed: readonly Blame[]): Promise<Range | undefined> {
  for (const { commit, pullRequest, start, end } of blamed) {
    const bad = commit ? await ranges.commitNamed(commit) : await ranges.pullRequest(pullRequest!, head);
    if (!bad) continue;
    const [good, shared] = await Promise.all([ranges.commitNamed(`${bad}^`), ranges.mergeBase(bad, head)]);
    const name = commit ? `commit ${shortId(bad)}` : `pull request #${pullRequest}`;
    if (good && shared === bad)
      return { good, bad, when: `in ${name}, which the report blames`, spans: [{ start, end }] };
  }
  return undefined;
}

const TAGGED_VERSION = /^(?<prefix>\D*)(?<numbers>\d+(?:[._-]\d+){1,3})(?:[._-]?(?:final|release|ga))?(?<stage>.*)$/i;

/** Such as `2.12.0` and `rc1`, of `release-2_12_0-rc.1`. */
function versionOf(name: string) {
  const { prefix = "", numbers, stage = "" } = TAGGED_VERSION.exec(name)?.groups ?? {};
  const steps = numbers?.split(/\D/).map(Number) ?? [];
  const order = [0, 1, 2, 3].map((i) => String(steps[i] ?? 0).padStart(9, "0")).join();
  return { prefix, order, stage: stage.replace(/\W/g, "").toLowerCase(), isVersion: steps.length > 0 };
}

/** The shortest first, since a longer prefix names a part of the project. */
function tagsOf(names: readonly string[], version: string): string[] {
  const wanted = versionOf(version);
  const fits = (own: typeof wanted) => own.isVersion && own.order === wanted.order && own.stage === wanted.stage;
  return wanted.isVersion ? names.filter((name) => fits(versionOf(name))).sort((a, b) => a.length - b.length) : [];
}

const byVersion = (a: string, b: string) =>
  Number(versionOf(a).order > versionOf(b).order) - Number(versionOf(a).order < versionOf(b).order);

function releaseBefore(names: readonly string[], tag: string): string | undefined {
  const { prefix, order } = versionOf(tag);
  const earlier = names.filter((name) => {
    const own = versionOf(name);
    return own.isVersion && own.prefix === prefix && own.stage === "" && own.order < order;
  });
  return earlier.sort(byVersion).at(-1);
}

/** From the last release that works to the first that does not. A release that is newer than the snapshot is not read. */
export async function releaseRange(timeline: Timeline, claims: readonly VersionClaim[]): Promise<Range | undefined> {
  const { ranges, head } = timeline;
  const names = await ranges.tagNames();
  const tagged = claims
    .flatMap((claim) =>
      tagsOf(names, claim.version)
        .slice(0, 1)
        .map((tag) => ({ ...claim, tag })),
    )
    .sort((a, b) => byVersion(a.tag, b.tag));
  const works = tagged.findLast(
    ({ verdict, tag }) =>
      verdict === "good" && !tagged.some((other) => other.verdict === "onset" && byVersion(other.tag, tag) <= 0),
  );
  const fails = tagged.find(({ verdict, tag }) =>
    works ? verdict !== "good" && byVersion(tag, works.tag) > 0 : verdict === "onset",
  );
  const goodName = works?.tag ?? (fails && releaseBefore(names, fails.tag));
  if (!goodName) return undefined;

  const [now, ...tags] = await Promise.all([ranges.timeOf(head), ranges.tag(goodName), fails && ranges.tag(fails.tag)]);
  const [good, bad] = tags.map((tag): Tag | undefined => (tag && tag.time <= now ? tag : undefined));
  if (!good) return undefined;
  return {
    good: await forkOf(timeline, good.commit, bad?.commit ?? head),
    // Uncommitted edits have no part in what a release does.
    bad: bad?.commit ?? head,
    when: bad ? `between ${good.name} and ${bad.name}` : `since ${good.name}`,
    spans: [works, fails].flatMap((claim) => (claim ? { start: claim.start, end: claim.end } : [])),
  };
}
