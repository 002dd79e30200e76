import { join } from "node:path";
import * as z from "zod/mini";
import { parseJson } from "../../src/base/json.ts";
import { readText } from "../../src/base/read-file.ts";

const pattern = z.pipe(
  z.string(),
  z.transform((source) => new RegExp(source)),
);
const count = z._default(z.int().check(z.nonnegative()), 0);

/** A held-out project is only reported on. */
const split = z.enum(["training", "held-out"]);
export type Split = z.output<typeof split>;

const projectSchema = z.strictObject({
  /** `owner/name`, as data sets write it. */
  name: z.string(),
  clone: z.string(),
  split,
  /** Where the throwaway checkout goes, and a shell command that makes each of its commits ready to test. */
  checkout: z.string(),
  prepare: z.optional(z.string()),
  runner: z.enum(["pytest", "jest", "mocha", "go"]),
  /** The shell command that starts the runner, and the arguments that make it measure coverage. */
  command: z.string(),
  cover: z._default(z.string(), ""),
  /** Paths of the code to break, and of test files. */
  sources: pattern,
  tests: pattern,
  /** A suite of seconds is run whole. Of another, only the tests that are named after the broken file, or the fix's own. */
  wholeSuite: z._default(z.boolean(), false),
  /** The newest commit to break, and how many of those before it can still be tested. */
  newest: z._default(z.string(), "HEAD"),
  depth: z.int(),
  /** How many runs of each kind to make. */
  quotas: z.strictObject({ mutation: count, revert: count, regression: count, issue: count }),
});

export type Project = z.output<typeof projectSchema>;

const settingsSchema = z.strictObject({
  projects: z.array(projectSchema),
  /** Data sets of real issues, and the folder of their clones. */
  issues: z.array(z.string()),
  clones: z.string(),
  /** The repositories whose issues that name versions or blame a commit are used. No test is run for those. */
  regressionReports: z.record(z.string(), split),
  /** Put before each test command, such as one that takes the network away. */
  sandbox: z._default(z.array(z.string()), []),
});

export type Settings = z.output<typeof settingsSchema>;

export async function readSettings(folder: string): Promise<Settings> {
  const file = join(folder, "projects.json");
  return parseJson(await readText(file), settingsSchema, file);
}
