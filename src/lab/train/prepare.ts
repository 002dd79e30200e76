// The steps of training that read repositories. Each stores its work in the cache, so an interrupted run resumes.
import { join } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import { groupBy } from "../../base/memo.ts";
import type { RunControl } from "../../base/progress.ts";
import { spread } from "../../base/spread.ts";
import { fingerprint } from "../../cache/file.ts";
import { cachePath } from "../../cache/layout.ts";
import { loadShippedRanker, type Ranker, type WordModel } from "../../models/ranker.ts";
import type { Clones } from "../dataset/clones.ts";
import type { Instance } from "../dataset/instance.ts";
import { draws, seeded } from "../dataset/random.ts";
import { codeDigest } from "../evaluate/fingerprint.ts";
import type { Example } from "./examples.ts";
import { fitRetrieval } from "./fit-retrieval.ts";
import { fitTrust } from "./fit-trust.ts";
import { backgroundOf, fitWords } from "./fit-words.ts";
import type { Project } from "./issues.ts";
import { shareOut } from "./share-out.ts";

const MIN_ISSUES = 20;
/** More issues of one repository cost time and teach its habits. */
const ISSUES_PER_REPOSITORY = 150;
/** The models of words, retrieval and trust have few parameters, and need many projects more than many issues. */
const SAMPLED_PER_PROJECT = 5;

let code: Promise<string> | undefined;

/** Other code or other inputs get another folder. */
async function workFolder(...inputs: unknown[]): Promise<string> {
  code ??= codeDigest();
  return cachePath("training", JSON.stringify([await code, inputs]));
}

export async function workFile(step: string, ...inputs: unknown[]): Promise<string> {
  return join(await workFolder(step), fingerprint(JSON.stringify(inputs)));
}

/** Projects whose clone has none of the base commits are left out. */
export async function withCommits(projects: readonly Project<Instance>[], control: RunControl): Promise<Project[]> {
  const work = await workFolder("commits");
  const jobs = projects.map((project) => ({ ...project, work }));
  const found = await shareOut("Finding commits", jobs, control);
  return projects.map(({ folder }, i) => ({ folder, issues: found[i]! })).filter(({ issues }) => issues.length > 0);
}

export interface Data {
  readonly instances: readonly Instance[];
  readonly clones: Clones;
  /** Evidence is measured for this many issues of a repository at most. */
  readonly limit?: number;
}

/** The issues of each repository that has a clone. A low limit is left to `limitedTo`, so that samples stay the same. */
export async function projectsOf({ instances, clones, limit = 0 }: Data, control: RunControl) {
  const cloned: Project<Instance>[] = [];
  for (const [repo, own] of groupBy(instances, ({ repo }) => repo)) {
    const folder = await clones.find(repo);
    if (folder) cloned.push({ folder, issues: spread(own, Math.max(limit, ISSUES_PER_REPOSITORY)) });
  }
  const projects = await withCommits(cloned, control);
  if (projects.length >= 2) return projects;
  const message = `Training validates by repository and needs two, but ${projects.length} can be used. Check --repos; for one repository, use "wherefix tune".`;
  throw new WherefixError("invalid-data", message);
}

/** At most `limit` issues of each project, and a third as many commits, whose messages teach less. */
export function limitedTo(limit: number | undefined, projects: readonly Project[]): readonly Project[] {
  if (limit === undefined) return projects;
  return projects.map(({ folder, issues }) => {
    const isMined = issues.every(({ instance }) => instance.report_source === "commit");
    return { folder, issues: spread(issues, isMined ? Math.ceil(limit / 3) : limit) };
  });
}

/** A few of a project's issues whose labels name some place. */
function sampleOf({ folder, issues }: Project): Project {
  const usable = issues.filter(({ instance }) => instance.patch || instance.edit_functions?.length);
  return { folder, issues: spread(usable, SAMPLED_PER_PROJECT) };
}

export async function learnWords(projects: readonly Project[], seed: number, control: RunControl): Promise<WordModel> {
  const background = backgroundOf(projects);
  const work = await workFolder("words", background);
  const jobs = projects.map((project) => ({ ...sampleOf(project), work, background }));
  return fitWords((await shareOut("Weighing words", jobs, control)).flat(), background, seeded(seed));
}

/** Where no label names a place, both are the shipped ranker's. */
export async function learnFromSamples(
  projects: readonly Project[],
  words: WordModel,
  seed: number,
  control: RunControl,
): Promise<Pick<Ranker, "retrieval" | "trust">> {
  const work = await workFolder("samples", words, seed);
  const random = seeded(seed);
  const foreignTo = (project: Project) =>
    draws(
      projects.filter((other) => other !== project),
      SAMPLED_PER_PROJECT,
      random,
    ).map(({ issues }) => draws(issues, 1, random)[0]!.instance.problem_statement);
  const jobs = projects.map((project) => ({ ...sampleOf(project), work, words, foreign: foreignTo(project) }));
  const samples = (await shareOut("Sampling candidates", jobs, control)).flat();
  const [retrieval, trust] = [samples.flatMap((one) => one.retrieval ?? []), samples.flatMap((one) => one.trust)];
  if (retrieval.length === 0) return loadShippedRanker("fast");
  return { retrieval: fitRetrieval(retrieval, random), trust: fitTrust(trust, random) };
}

/** Measures all evidence for each issue. */
export async function gatherExamples(
  projects: readonly Project[],
  { words, retrieval }: Pick<Ranker, "words" | "retrieval">,
  control: RunControl,
): Promise<Example[]> {
  const work = await workFolder("examples", words, retrieval);
  const jobs = projects.map((project) => ({ ...project, work, words, retrieval }));
  const examples = (await shareOut("Measuring evidence", jobs, control)).flat();
  if (examples.length >= MIN_ISSUES) return examples;
  throw new WherefixError(
    "invalid-data",
    `Only ${examples.length} issues can be used, and ${MIN_ISSUES} are needed. Each needs a clone with its base commit, and labels that name source there.`,
  );
}
