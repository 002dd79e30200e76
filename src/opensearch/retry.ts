import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 250;
/** About eight seconds in all, in which a cluster notices that a node is gone, or a replica catches up. */
const RETRIES = 5;

interface Patience {
  /** Whether a failure may be over by the next attempt. */
  readonly mayPass: (error: unknown) => boolean;
  readonly retries?: number;
  readonly signal?: AbortSignal;
}

/** Repeats what a server answered but left undone, after growing pauses. The last failure is thrown. */
export async function retrying<T>(attempt: () => Promise<T>, { mayPass, retries = RETRIES, signal }: Patience) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (failures >= retries || !mayPass(error)) throw error;
    }
    // Chance keeps machines that were turned away together from returning together.
    const pause = FIRST_PAUSE_MS * 2 ** failures * (0.5 + Math.random());
    await sleep(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}
