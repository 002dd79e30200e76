import type { ServerContext } from "@modelcontextprotocol/server";
import type { Progress, RunControl } from "../base/progress.ts";

const INTERVAL_MS = 200;

/** Ties a run to a tool call: its cancellation, and its progress if the client asked for that. */
export function controlOf({ mcpReq: { signal, _meta, notify } }: ServerContext): RunControl {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return { signal };
  const stages = new Map<string, number>();
  let last = { progress: -1, time: -Infinity };
  const onProgress = ({ stage, done, total }: Progress) => {
    // Stages overlap and each counts from zero, but the protocol wants one number that only grows.
    stages.set(stage, done);
    const progress = [...stages.values()].reduce((sum, count) => sum + count);
    const time = performance.now();
    if (progress <= last.progress || time - last.time < INTERVAL_MS) return;
    last = { progress, time };
    const params = { progressToken, progress, message: `${stage}: ${done} of ${total}` };
    notify({ method: "notifications/progress", params }).catch(() => {});
  };
  return { signal, onProgress };
}
