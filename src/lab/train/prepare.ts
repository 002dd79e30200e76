import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { spread } from "../../base/spread.ts";
import { cachePath } from "../../cache/layout.ts";
import type { WordModel } from "../../models/ranker.ts";
import type { Instance } from "../dataset/instance.ts";
import { seeded } from "../dataset/random.ts";
import { programDigest } from "../evaluate/fingerprint.ts";
import type { Example } from "./examples.ts";
import { backgroundOf, fitWords } from "./fit-words.ts";
import type { Project } from "./issues.ts";
import { shareOut } from "./share-out.ts";
import type { Extend } from "./steps.ts";

const MIN_ISSUES = 20;
/** The word weights have few parameters, and need many projects more than many issues. */
const WORD_ISSUES_PER_PROJECT = 8;

let program: Promise<string> | undefined;

/** Where an interrupted run finds its work again. Other code or other inputs get another folder. */
async function workFolder(...inputs: unknown[]): Promise<string> {
  program ??= programDigest();
  return cachePath("training", JSON.stringify([await program, inputs]));
}

/** Projects without a labelled issue are left out. */
export async function labelProjects(projects: readonly Project<Instance>[], control: RunControl): Promise<Project[]> {
  const work = await workFolder("labels");
  const jobs = projects.map((project) => ({ ...project, work }));
  const labelled = await shareOut("Labelling issues", jobs, control);
  return projects.map(({ folder }, i) => ({ folder, issues: labelled[i]! })).filter(({ issues }) => issues.length > 0);
}

export function withFunctionLabels(projects: readonly Project[]): Project[] {
  return projects.map(({ folder, issues }) => ({
    folder,
    issues: issues.filter(({ labels }) => labels.functions.length > 0),
  }));
}

export async function learnWords(projects: readonly Project[], seed: number, control: RunControl): Promise<WordModel> {
  const background = backgroundOf(projects);
  const work = await workFolder("words", background);
  const jobs = withFunctionLabels(projects).map(({ folder, issues }) => ({
    folder,
    issues: spread(issues, WORD_ISSUES_PER_PROJECT),
    work,
    background,
  }));
  return fitWords((await shareOut("Weighing words", jobs, control)).flat(), background, seeded(seed));
}

/** Measures all evidence for each issue. An `extension` adds more, and its `id` stands for all that it depends on. */
export async function gatherExamples(
  projects: readonly Project[],
  wordModel: WordModel,
  control: RunControl,
  extension?: { readonly id: unknown; readonly extend: Extend },
): Promise<Example[]> {
  const work = await workFolder("examples", wordModel, extension?.id);
  const jobs = projects.map((project) => ({ ...project, work, wordModel, extend: extension?.extend }));
  // A function cannot be sent to a thread, and an encoder has threads of its own.
  const examples = (await shareOut("Measuring evidence", jobs, { ...control, alone: extension !== undefined })).flat();
  if (examples.length >= MIN_ISSUES) return examples;
  throw new WherefixError(
    "invalid-data",
    `Only ${examples.length} issues can be used, and ${MIN_ISSUES} are needed. Each needs a clone with its base commit, and labels that name source there.`,
  );
}
