import type { RunControl } from "../../base/progress.ts";

/** Texts between two reports of progress: enough to batch by length, and to fill a request to an endpoint. */
const STEP = 32;
/** A wait of this length is worth a word on how to shorten it. */
const SLOW_SECONDS = 1;
/** The time is estimated after this much work, and announced if this much is left. */
const SAMPLE_SECONDS = 2;
const LONG_SECONDS = 20;

/** Some work of a model, as the user is told of it. */
export interface ModelTask extends RunControl {
  readonly stage: string;
  /** How to make the model quicker. A process says it once. */
  readonly advice?: string;
  /** What to say if the rest will take long. */
  estimate?(count: number, time: string): string;
}

let isAdvised = false;

/** Has a model `read` the texts a few at a time, and reports the progress. */
export async function* inSteps<T>(
  texts: readonly string[],
  read: (some: readonly string[]) => Promise<T[]>,
  { stage, advice, estimate, onProgress }: ModelTask,
): AsyncGenerator<T[]> {
  const started = performance.now();
  const total = texts.length;
  let isEstimated = false;
  onProgress?.({ stage, done: 0, total });
  for (let done = 0; done < total; ) {
    yield await read(texts.slice(done, done + STEP));
    done = Math.min(done + STEP, total);
    if (!onProgress) continue;
    const spent = (performance.now() - started) / 1000;
    const left = (spent * (total - done)) / done;
    const notices: string[] = [];
    if (estimate && !isEstimated && spent >= SAMPLE_SECONDS && left >= LONG_SECONDS) {
      isEstimated = true;
      notices.push(estimate(total, roughly(left)));
    }
    if (advice && !isAdvised && spent >= SLOW_SECONDS) {
      isAdvised = true;
      notices.push(advice);
    }
    onProgress({ stage, done, total, ...(notices.length > 0 && { notice: notices.join(" ") }) });
  }
}

function roughly(seconds: number): string {
  return seconds < 100 ? `${Math.round(seconds / 10) * 10} seconds` : `${Math.round(seconds / 60)} minutes`;
}
