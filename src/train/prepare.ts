import { join } from "node:path";
import { cacheFolder } from "../config/cache-folder.ts";
import { WherefixError } from "../config/errors.ts";
import type { RunControl } from "../config/options.ts";
import { programDigest } from "../evaluate/fingerprint.ts";
import type { Labelled } from "../evaluate/gold.ts";
import type { Query } from "../evidence/query.ts";
import type { WordModel } from "../models/ranker.ts";
import type { Shortlist } from "../rank/shortlist.ts";
import { fingerprint } from "../repository/cache-file.ts";
import { type Example, exampleOf } from "./examples.ts";
import { backgroundOf, fitWords, wordExampleOf } from "./fit-words.ts";
import { type Project, readIssues, spread } from "./issues.ts";
import { seeded } from "./random.ts";

/** The word weights have few parameters, and need many projects more than many issues. */
const WORD_ISSUES_PER_PROJECT = 8;

/** Where an interrupted run finds its work again. Other code or other inputs get another folder. */
export async function workFolder(...inputs: unknown[]): Promise<string> {
  return join(cacheFolder(), "training", fingerprint(JSON.stringify([await programDigest(), inputs])));
}

export async function learnWords(projects: readonly Project[], seed: number, control: RunControl): Promise<WordModel> {
  const background = backgroundOf(projects);
  const sample = projects.map(({ folder, issues }) => ({
    folder,
    issues: spread(
      issues.filter(({ labels }) => labels.functions.length > 0),
      WORD_ISSUES_PER_PROJECT,
    ),
  }));
  const examples = await readIssues(sample, (query, issue) => wordExampleOf(query, issue, background), {
    ...control,
    stage: "Weighing words",
    work: await workFolder("words", background),
  });
  return fitWords(examples, background, seeded(seed));
}

/** Further evidence for an example's shortlist. `id` stands for all that it depends on. */
export interface Extension {
  readonly id: unknown;
  extend(query: Query, shortlist: Shortlist): Promise<Shortlist>;
}

/** Measures all evidence for each issue; refuses to go on with fewer than `least`. */
export async function gatherExamples(
  projects: readonly Project[],
  wordModel: WordModel,
  least: number,
  control: RunControl,
  extension?: Extension,
): Promise<Example[]> {
  const work = await workFolder("examples", wordModel, extension?.id);
  const read = async (query: Query, issue: Labelled) => {
    const example = exampleOf(query, issue);
    return example && extension ? { ...example, shortlist: await extension.extend(query, example.shortlist) } : example;
  };
  const examples = await readIssues(projects, read, { ...control, stage: "Measuring evidence", work, wordModel });
  if (examples.length >= least) return examples;
  throw new WherefixError(
    "invalid-data",
    `Only ${examples.length} issues can be used, and ${least} are needed. Each needs a clone with its base commit, and labels that name source there.`,
  );
}
