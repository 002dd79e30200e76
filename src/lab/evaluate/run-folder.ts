import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { readText } from "../../base/read-file.ts";
import { writeAtomically } from "../../base/write-file.ts";
import { jsonLines } from "../dataset/json-lines.ts";
import { type Outcome, outcomeSchema } from "./outcome.ts";

export const SETUP_FILE = "run.json";
const OUTCOMES_FILE = "predictions.jsonl";

/** Everything but the issue that an outcome depends on. */
export type Setup = Readonly<Record<string, unknown>>;

export interface RunFolder {
  /** What earlier runs finished, by `instance_id`. */
  readonly saved: ReadonlyMap<string, Outcome>;
  append(outcome: Outcome): Promise<void>;
}

/** Starts a run in `folder`, or continues the one that is there if it was set up the same. */
export async function openRunFolder(folder: string, setup: Setup): Promise<RunFolder> {
  const file = join(folder, OUTCOMES_FILE);
  const writing = (work: Promise<unknown>) =>
    work.catch((cause: NodeJS.ErrnoException) => {
      throw new WherefixError("write-failed", `Cannot write to ${folder} (${cause.code}). Give another --out.`, {
        cause,
      });
    });

  if (existsSync(file) || existsSync(join(folder, SETUP_FILE))) await checkSetup(folder, setup);
  else {
    await writing(mkdir(folder, { recursive: true }));
    await writeAtomically(join(folder, SETUP_FILE), `${JSON.stringify(setup, null, 2)}\n`);
  }
  await writing(appendFile(file, ""));
  const { outcomes, intactBytes } = await readOutcomes(file);
  await writing(truncate(file, intactBytes));
  return {
    saved: outcomes,
    async append(outcome) {
      await writing(appendFile(file, jsonLines([outcome])));
    },
  };
}

/** The outcomes that a run saved in `folder`, by `instance_id`. */
export async function readRun(folder: string): Promise<Map<string, Outcome>> {
  const file = join(folder, OUTCOMES_FILE);
  if (!existsSync(file)) {
    throw new WherefixError("not-found", `${folder} holds no run. Give a folder that "wherefix eval --out" wrote.`);
  }
  return (await readOutcomes(file)).outcomes;
}

export async function checkSetup(folder: string, setup: Setup): Promise<void> {
  const file = join(folder, SETUP_FILE);
  const saved = existsSync(file) ? parseJson(await readText(file), z.record(z.string(), z.unknown()), file) : {};
  const differing = Object.keys({ ...saved, ...setup }).filter(
    (key) => JSON.stringify(saved[key]) !== JSON.stringify(setup[key]),
  );
  if (differing.length === 0) return;
  throw new WherefixError(
    "invalid-option",
    `${folder} holds a run that differs in ${differing.join(", ")}. Give another --out, or delete that folder.`,
  );
}

/** A later line replaces an earlier one of its issue. A last line without its newline was cut off by an interruption. */
async function readOutcomes(file: string): Promise<{ outcomes: Map<string, Outcome>; intactBytes: number }> {
  const bytes = await readFile(file);
  const outcomes = new Map<string, Outcome>();
  let start = 0;
  for (let line = 1, end = bytes.indexOf("\n"); end >= 0; line++, end = bytes.indexOf("\n", start)) {
    const outcome = parseJson(bytes.toString("utf8", start, end), outcomeSchema, `${file} line ${line}`);
    outcomes.set(outcome.instance_id, outcome);
    start = end + 1;
  }
  return { outcomes, intactBytes: start };
}
