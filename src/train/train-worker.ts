import { type JobOf, runStep, type Step } from "./steps.ts";

export default ({ step, job }: { step: Step; job: JobOf<Step> }) => runStep(step, job);
