import * as z from "zod/mini";
import { described, resultSchema } from "../localize/result.ts";
import { remoteOptions } from "../options/options.ts";

/** Longer lists overflow an agent even without their evidence. */
const MAX_TOP = 100;
const MAX_IDS = 30;

const { rev, top, include, exclude } = remoteOptions.shape;
const target = {
  repo: described(z.optional(z.string()), "A folder inside the allowed roots. Default: the project."),
  rev: described(rev, "A commit, branch or tag. Default: the files as they are now, with uncommitted edits."),
};

/** Some clients refuse a schema with a union, so a value that may be null has a description in place of a type. */
const confidence = described(z.unknown(), "The chance from 0 to 1 that the fix edits this, or null.");
const { functions, files } = resultSchema.shape;
const unitHits = z.array(z.extend(functions.def.element, { confidence }));
const fileHits = z.array(z.extend(files.def.element, { confidence }));

const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

export const LOCALIZE = {
  title: "Find where to fix",
  description:
    "Ranks the functions, classes and files that must change for a bug report, feature request, stack trace or " +
    "failing log. Call it first, before searching by hand, and pass the whole text unedited rather than keywords. " +
    "Then call read_code on the likely hits to choose among them.",
  inputSchema: z.strictObject({
    report: described(z.string(), "The full text: title, description, traces and logs. Not a path or a URL."),
    ...target,
    top: described(
      z._default(z.int().check(z.gte(1), z.lte(MAX_TOP, `at most ${MAX_TOP}`)), top.parse(undefined)),
      "The length of each list.",
    ),
    include: described(include, "Rank only paths that match one of these globs, such as src/**."),
    exclude: described(exclude, "Leave out paths that match one of these globs."),
  }),
  outputSchema: z.extend(resultSchema, {
    root: described(z.string(), "The folder that paths start at."),
    commit: described(z.unknown(), "The commit that was read, or HEAD's for a working tree, or null."),
    repositories: z.optional(z.array(z.looseObject({ name: z.string(), confidence: z.number() }))),
    functions: unitHits,
    classes: unitHits,
    files: fileHits,
    tests: fileHits,
  }),
  annotations,
};

export const READ_CODE = {
  title: "Read the code of hits",
  description: "Returns the current code of several hits of localize in one call, to judge which of them must change.",
  inputSchema: z.strictObject({
    ids: described(
      z.array(z.string()).check(z.minLength(1), z.maxLength(MAX_IDS)),
      "Each is a hit's id (path:name:line), a file's path, or a range of lines (path:first-last).",
    ),
    ...target,
  }),
  outputSchema: z.object({
    passages: z.array(
      z.object({
        id: z.string(),
        path: z.string(),
        startLine: z.int(),
        endLine: z.int(),
        code: z.string(),
        rest: described(z.optional(z.string()), "The id of what was cut to fit the reply."),
      }),
    ),
    errors: z.array(z.object({ id: z.string(), message: z.string() })),
  }),
  annotations,
};
