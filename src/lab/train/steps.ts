import type { Query } from "../../evidence/query.ts";
import type { Ranker, WordModel } from "../../models/ranker.ts";
import type { Edits } from "./edits.ts";
import { exampleOf } from "./examples.ts";
import { retrievalExampleOf } from "./fit-retrieval.ts";
import { trustExamplesOf } from "./fit-trust.ts";
import { wordExampleOf } from "./fit-words.ts";
import { findCommits, type Job, type JobControl, readIssues } from "./issues.ts";

function readWords(job: Job & Pick<WordModel, "background">, control: JobControl) {
  return readIssues(job, (query, edits) => wordExampleOf(query, edits, job.background), control);
}

function readSamples(job: Job & Pick<Ranker, "words"> & { readonly foreign: readonly string[] }, control: JobControl) {
  const read = async (query: Query, edits: Edits) => ({
    retrieval: retrievalExampleOf(query, edits),
    trust: await trustExamplesOf(query, edits, job.foreign),
  });
  return readIssues(job, read, control);
}

function readExamples(job: Job & Pick<Ranker, "words" | "retrieval">, control: JobControl) {
  return readIssues(job, (query, edits, issue) => exampleOf(query, edits, issue, job.retrieval), control);
}

/** The steps of training that read a repository, by the name that progress shows. They take most of its time. */
const STEPS = {
  "Finding commits": findCommits,
  "Weighing words": readWords,
  "Sampling candidates": readSamples,
  "Measuring evidence": readExamples,
};

export type TrainingStep = keyof typeof STEPS;
export type JobOf<S extends TrainingStep> = Parameters<(typeof STEPS)[S]>[0];
export type ResultOf<S extends TrainingStep> = Awaited<ReturnType<(typeof STEPS)[S]>>;

export function runStep<S extends TrainingStep>(
  step: S,
  job: JobOf<S>,
  control: JobControl = {},
): Promise<ResultOf<S>> {
  const steps: { [Name in TrainingStep]: (job: JobOf<Name>, control: JobControl) => Promise<ResultOf<Name>> } = STEPS;
  return steps[step](job, control);
}
