import * as z from "zod/mini";
import { validate } from "../base/validate.ts";
import type { Verdict } from "../localize/result.ts";
import { resultSchema } from "../localize/result.ts";
import { remoteOptions, type Settings } from "../options/options.ts";

const report = z.string().check(z.describe("The text of an issue, a traceback or a log."));
const path = z.string().check(z.regex(/^[^\0]+$/), z.describe("From the repository's root, with forward slashes."));
const name = z.optional(z.string()).check(z.describe("A class or function in the file."));
const line = z.optional(z.int().check(z.positive())).check(z.describe("Stands for the function around it."));
const repo = z.optional(z.string()).check(z.describe("The hit's repo, if all of a search server are served."));
const { rev, tests, include, exclude } = remoteOptions.shape;
const snapshot = { rev, tests, include, exclude };

const verdict = z.union([
  z.object({
    outcome: z.literal("ranked"),
    list: z.enum(["functions", "classes", "files", "tests"]),
    rank: z.int(),
    outOf: z.int(),
    hit: z.union([resultSchema.shape.functions.def.element, resultSchema.shape.files.def.element]),
  }),
  z.object({ outcome: z.literal("left-out"), path, name, reason: z.string() }),
]) satisfies z.ZodMiniType<Verdict>;

/** Each is served as `POST /api/NAME`. The routes, the OpenAPI description and the page's types come from here. */
export const OPERATIONS = {
  localize: {
    summary: "Rank the files, classes and functions that a report asks to change",
    request: z.strictObject({ report, ...remoteOptions.shape }),
    response: resultSchema,
  },
  why: {
    summary: "Show where one file, class or function ranks, or which rule left it out",
    request: z.strictObject({ report, repo, path, name, line, ...remoteOptions.shape }),
    response: verdict,
  },
  source: {
    summary: "Read a file that can be ranked",
    request: z.strictObject({ repo, path, ...snapshot }),
    response: z.object({ path, text: z.string() }),
  },
  files: {
    summary: "List the files of the main ranking, with their length",
    request: z.strictObject(snapshot),
    response: z.object({ files: z.array(z.object({ path, lines: z.int() })) }),
  },
};

export type OperationName = keyof typeof OPERATIONS;
export type RequestOf<Name extends OperationName> = z.input<(typeof OPERATIONS)[Name]["request"]>;
export type ResponseOf<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]["response"]>;

/** Checks a request's body and lays it over the server's settings, whose exclusions no request can lift. */
export function readRequest<Name extends OperationName>(name: Name, body: unknown, settings: Settings) {
  const { exclude } = validate(OPERATIONS[name].request, body, "Request");
  // The body, not the checked copy: that has the library's defaults, which would hide the server's.
  // The last glob that matches decides, so a negation in a request undoes none of the server's.
  return { ...settings, ...(body as RequestOf<Name>), exclude: [...exclude, ...settings.exclude] };
}
