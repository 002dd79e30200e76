function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Gives a test of whether this thread has worked for more than `limitMs` from now on. The clock alone would count a
 * pause or a busy machine as work, and the processor's time alone would count the other threads.
 */
export function workLimit(limitMs: number): () => boolean {
  const [clockLimit, processorLimit] = [performance.now() + limitMs, processorMs() + limitMs];
  return () => performance.now() > clockLimit && processorMs() > processorLimit;
}
