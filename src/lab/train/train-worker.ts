import { type JobOf, runStep, type TrainingStep } from "./steps.ts";

export default ({ step, job }: { step: TrainingStep; job: JobOf<TrainingStep> }) => runStep(step, job);

// Training was killed.
process.on("disconnect", () => process.exit(1));
