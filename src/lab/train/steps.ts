import type { Query } from "../../evidence/query.ts";
import type { WordModel } from "../../models/ranker.ts";
import type { Shortlist } from "../../ranker/shortlist.ts";
import type { Labelled } from "../evaluate/gold.ts";
import { exampleOf } from "./examples.ts";
import { wordExampleOf } from "./fit-words.ts";
import { type Job, type JobControl, labelIssues, readIssues } from "./issues.ts";

export type Extend = (query: Query, shortlist: Shortlist) => Promise<Shortlist>;

function readWords(job: Job & Pick<WordModel, "background">, control: JobControl) {
  return readIssues(job, (query, issue) => wordExampleOf(query, issue, job.background), control);
}

function readExamples({ extend, ...job }: Job & { wordModel: WordModel; extend?: Extend }, control: JobControl) {
  const read = async (query: Query, issue: Labelled) => {
    const example = exampleOf(query, issue);
    return example && extend ? { ...example, shortlist: await extend(query, example.shortlist) } : example;
  };
  return readIssues(job, read, control);
}

/** The steps of training that read a repository, by the name that progress shows. They take nearly all its time. */
const STEPS = {
  "Labelling issues": labelIssues,
  "Weighing words": readWords,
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
