/** Asking for the processor's time is slow, and nearly all work is over within this share of its limit. */
const UNMEASURED_SHARE = 0.05;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Gives a test of whether this thread has worked for more than `limitMs` from now on. The clock alone would count a
 * pause or a busy machine as work, and the processor's time alone would count the other threads.
 */
export function workLimit(limitMs: number): () => boolean {
  const start = performance.now();
  let processorLimit: number | undefined;
  return () => {
    const elapsed = performance.now() - start;
    if (elapsed < UNMEASURED_SHARE * limitMs) return false;
    processorLimit ??= processorMs() + limitMs;
    return elapsed > limitMs && processorMs() > processorLimit;
  };
}
