// Mining: data sets made from a repository's fixes, pull requests or Jira issues.
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { type Instance, readDataset } from "../dataset/instance.ts";
import { jsonLines } from "../dataset/json-lines.ts";
import { Duplicates } from "./duplicates.ts";
import type { Output } from "./output.ts";
import { openHistory, type Site } from "./site.ts";

export interface MiningRequest extends RunControl {
  readonly names: readonly string[];
  /** Names to leave out, in any case of letters. */
  readonly excluded: readonly string[];
  /** A repository's folder or URL; nothing if it has no clone. */
  readonly locate: (name: string) => Promise<string | undefined>;
  readonly rev?: string;
  readonly limit?: number;
  readonly rowsOf: (site: Site) => AsyncIterable<Instance>;
  readonly output: Output;
}

export interface MiningSummary {
  rows: number;
  /** Those that gave rows. */
  repositories: number;
  /** How many of them an earlier run had finished. */
  resumed: number;
  /** How many reports or repositories were passed over, by reason. */
  readonly skipped: Record<string, number>;
}

/** Mines one repository after another. One that fails does not stop the others, and is tried again by the next run. */
export async function mine(request: MiningRequest): Promise<MiningSummary> {
  const { names, output, signal, onProgress, limit = Number.POSITIVE_INFINITY } = request;
  const control = { signal, onProgress };
  const duplicates = new Duplicates();
  const summary: MiningSummary = { rows: 0, repositories: 0, resumed: 0, skipped: {} };
  const skip = (reason: string) => {
    summary.skipped[reason] = (summary.skipped[reason] ?? 0) + 1;
  };
  const failures = new Map<string, WherefixError>();
  const fruitful: string[] = [];

  async function resume(part: string): Promise<number> {
    const rows = await readDataset(part);
    for (const row of rows) duplicates.admit(row);
    summary.resumed++;
    return rows.length;
  }

  async function dig(name: string, part: string): Promise<number> {
    const location = await request.locate(name);
    if (location === undefined) {
      skip(`${name} has no clone`);
      return 0;
    }
    const notes = `${part}.notes`;
    const history = await openHistory(location, request.rev, control);
    const site = { name, limit, duplicates, notes, control, skip, ...history };
    let count = 0;
    async function* lines() {
      for await (const row of request.rowsOf(site)) {
        count++;
        yield jsonLines([row]);
      }
    }
    await output.write(name, lines());
    await rm(notes, { recursive: true, force: true });
    return count;
  }

  const excluded = new Set(request.excluded.map((name) => name.toLowerCase()));
  for (const name of names) {
    if (excluded.has(name.toLowerCase())) {
      skip(`${name} is excluded`);
      continue;
    }
    const part = output.partOf(name);
    try {
      const rows = existsSync(part) ? await resume(part) : await dig(name, part);
      summary.rows += rows;
      if (rows > 0) fruitful.push(name);
    } catch (error) {
      const isShared = !(error instanceof WherefixError) || ["invalid-option", "write-failed"].includes(error.code);
      if (isShared || names.length === 1) throw error;
      failures.set(name, error);
    }
  }
  const [first] = failures.values();
  if (first) {
    const failed = [...failures.keys()].join(", ");
    throw new WherefixError(first.code, `Could not mine ${failed}; the others are saved. ${first.message}`);
  }
  await output.finish(fruitful);
  if (summary.rows === 0) {
    const reasons = Object.entries(summary.skipped).map(([reason, times]) => `${reason}: ${times}`);
    const why = reasons.length > 0 ? reasons.join("; ") : "no fix edits an existing function";
    throw new WherefixError(
      "not-found",
      `Found nothing to mine (${why}). Check the repository, and that its clone is whole.`,
    );
  }
  return { ...summary, repositories: fruitful.length };
}
