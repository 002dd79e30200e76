// Collects the facts of a failing run or a regression, and the code that they make worth ranking.
import { WherefixError } from "../../base/errors.ts";
import { readCoverage, readCoverageFile } from "../../coverage/read.ts";
import type { Indexed } from "../../index/repository-index.ts";
import type { Settings } from "../../options/options.ts";
import { isWritten } from "../../report/runs/written.ts";
import type { Repository } from "../../repository/snapshot.ts";
import { bm25 } from "../lexical.ts";
import { locatedFrames } from "../locate-frames.ts";
import type { Query } from "../query.ts";
import { changesIn, MAX_DIFFS } from "./changes.ts";
import type { Changes, RunFacts, Spectrum } from "./facts.ts";
import type { Leads } from "./leads.ts";
import { locateTests } from "./locate-tests.ts";
import { blamedRange, branchRange, ownNames, type Range, rangeSince, releaseRange, type Timeline } from "./range.ts";
import { spectrumOf } from "./spectrum.ts";
import { walkFrom } from "./test-walk.ts";

export interface Circumstances extends Pick<Indexed, "commit" | "leftOut"> {
  readonly settings: Settings;
  /** Absent where a search server holds the code. */
  readonly repository?: Repository;
  readonly signal?: AbortSignal;
}

/** How many units of each kind join the ranker's own candidates. */
const REQUIRED = { edited: 200, executed: 300, reached: 100 };

async function spectrumFor({ corpus }: Query, settings: Settings): Promise<Spectrum | undefined> {
  const { coverage, coverageText, coveragePassing = [], coveragePassingText = [] } = settings;
  if (coverage === undefined && coverageText === undefined) return undefined;
  const [failing, ...passing] = await Promise.all([
    coverage === undefined ? readCoverage(coverageText!, "The coverage") : readCoverageFile(coverage),
    ...coveragePassing.map(readCoverageFile),
    ...coveragePassingText.map((text) => readCoverage(text, "The passing tests' coverage")),
  ]);
  return spectrumOf(corpus, failing, passing);
}

/** The files whose top-level code or `main` only starts a trace that ends in another file. */
function entryScripts(query: Query): number[] {
  const { corpus, report } = query;
  return report.traces.flatMap((trace) => {
    const frames = locatedFrames(query).filter((frame) => frame.trace === trace);
    const entry = frames.at(-1);
    if (!entry || frames[0]!.file === entry.file) return [];
    const isStart =
      corpus.functionOf(entry.unit) === undefined || /(?:^|[.:])main$/i.test(corpus.unit(entry.unit).name);
    return isStart ? entry.file : [];
  });
}

/** The uncommitted edits, unless they only add files: those are often scratch, and the branch's range has them too. */
async function workInProgress(
  query: Query,
  timeline: Timeline,
  within: (range?: Range, ignored?: readonly number[]) => Promise<Changes | undefined>,
): Promise<Changes | undefined> {
  const range = { good: timeline.head, when: "in the uncommitted edits", spans: [] };
  const all = await within(range);
  // A script that was written to show the fault is new, and is not its cause.
  const scripts = entryScripts(query).filter((file) => all?.created.has(file));
  const own = scripts.length > 0 ? await within(range, scripts) : all;
  if (own && own.files.size > own.created.size) return own;
  return (await within(await branchRange(timeline), scripts)) ?? own;
}

/** Since the revision that the user gave; else the work in progress for a run of their own; else as the report says. */
async function changesFor(
  query: Query,
  leads: Leads,
  isOwnRun: boolean,
  given: Circumstances,
): Promise<Changes | undefined> {
  const { settings, repository, commit: head, leftOut, signal } = given;
  const ranges = await repository?.ranges(signal);
  if (!repository || !ranges || !head) {
    if (settings.since === undefined) return undefined;
    throw new WherefixError(
      "unknown-revision",
      "--since needs a git repository with commits on this machine. Leave it out.",
    );
  }
  const timeline: Timeline = { ranges, head };
  const within = async (range?: Range, ignored?: readonly number[]) =>
    range && changesIn(range, timeline, { repository, corpus: query.corpus, leftOut, signal }, ignored);
  if (settings.since !== undefined) return within(await rangeSince(timeline, settings.since));
  if (!settings.history) return undefined;
  if (isOwnRun)
    return settings.rev === undefined ? workInProgress(query, timeline, within) : within(await branchRange(timeline));
  const named = [...leads.blames, ...leads.versions].some(({ product }) => product);
  const isOwn = named ? await ownNames(repository.root, query.corpus) : () => true;
  const blames = leads.blames.filter(({ product }) => isOwn(product));
  const versions = leads.versions.filter(({ product }) => isOwn(product));
  return (
    (await within(await blamedRange(timeline, blames))) ??
    (versions.length > 0 ? within(await releaseRange(timeline, versions)) : undefined)
  );
}

function requiredBy(query: Query, { changes, spectrum, failed }: RunFacts): number[] {
  const words = bm25(query, "body", "odds");
  const called = (unit: number) => failed?.reached.get(unit)?.called ?? 0;
  const rarity = (unit: number) => 1 - (spectrum?.executed.get(unit)?.passingShare ?? 1);
  const first = (count: number, units: ReadonlyMap<number, unknown> = new Map()) =>
    [...units.keys()]
      .filter((unit) => query.corpus.ranked[unit])
      .sort((a, b) => rarity(b) - rarity(a) || called(b) - called(a) || words[b]! - words[a]! || a - b)
      .slice(0, count);
  return [
    ...first(REQUIRED.edited, changes?.edited),
    ...first(REQUIRED.executed, spectrum?.executed),
    ...first(REQUIRED.reached, failed?.reached),
  ];
}

export async function gatherRun(
  query: Query,
  leads: Leads,
  given: Circumstances,
): Promise<Pick<Query, "run" | "required">> {
  const tests = await locateTests(query);
  const written = isWritten(query.report);
  // Someone else's issue has nothing to do with the edits in this checkout.
  const hasFailures = query.report.failures.length > 0;
  const isOwnRun = written ? leads.ranHere && hasFailures : leads.ranHere || hasFailures;
  const [changes, spectrum] = await Promise.all([
    changesFor(query, leads, isOwnRun, given),
    spectrumFor(query, given.settings),
  ]);
  const failed = tests.length > 0 ? await walkFrom(query.corpus, tests) : undefined;
  if (!changes && !spectrum && !failed) return {};
  const run = { isWritten: written, changes, spectrum, failed };
  // Of a wide range, half of the diffs go to what the report's words find now, and the rest to what the ranker will.
  const words = bm25(query, "file", "odds");
  const ran = new Set(requiredBy(query, run).map((unit) => query.corpus.fileOf[unit]!));
  const likeliest = [...(changes?.files ?? [])].sort(
    (a, b) => Number(ran.has(b)) - Number(ran.has(a)) || words[b]! - words[a]! || a - b,
  );
  await changes?.read(likeliest.slice(0, MAX_DIFFS / 2));
  return { run, required: requiredBy(query, run) };
}
