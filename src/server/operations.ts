import * as z from "zod/mini";
import { validate } from "../base/validate.ts";
import { type Frozen, resultSchema, type Verdict } from "../localize/result.ts";
import { remoteOptions, type Settings } from "../options/options.ts";

const report = z.string().check(z.describe("The text of an issue, a traceback or a log."));
const path = z.string().check(z.regex(/^[^\0]+$/), z.describe("From the repository's root, with forward slashes."));
const name = z.optional(z.string()).check(z.describe("A class or function in the file."));
const line = z.optional(z.int().check(z.positive())).check(z.describe("Stands for the function around it."));
const repo = z.optional(z.string()).check(z.describe("The hit's repo, if all of a search server are served."));
const sources = z.optional(z.boolean()).check(z.describe("Adds the text of each hit's file, as it was ranked."));
const { top: _top, snippets: _snippets, reasons: _reasons, ...ranking } = remoteOptions.shape;
const { rev, tests, include, exclude } = remoteOptions.shape;
const snapshot = { rev, tests, include, exclude };

const { places, functions, files } = resultSchema.shape;
const verdict = z.union([
  z.object({
    outcome: z.literal("ranked"),
    list: z.enum(["places", "functions", "classes", "files", "tests"]),
    rank: z.int(),
    outOf: z.int(),
    hit: z.union([places.def.element, functions.def.element, files.def.element]),
    sources: resultSchema.shape.sources,
  }),
  z.object({ outcome: z.literal("left-out"), path, name, reason: z.string() }),
]) satisfies z.ZodMiniType<Verdict>;

const linesIn = (version: string) =>
  z.nullable(z.array(z.int())).check(z.describe(`Each line's number in ${version}; null if the file is not there.`));

/** Each is served as `POST /api/NAME`. The routes, the OpenAPI description and the page's types come from here. */
export const OPERATIONS = {
  localize: {
    summary: "Rank the files, classes and functions that a report asks to change",
    request: z.strictObject({ report, sources, ...remoteOptions.shape }),
    response: resultSchema,
  },
  why: {
    summary: "Show where one file, class or function ranks, or which rule left it out",
    request: z.strictObject({ report, repo, path, name, line, sources, ...remoteOptions.shape }),
    response: verdict,
  },
  context: {
    summary: "Give the best places with their likeliest lines, as a text for a coding agent",
    request: z.strictObject({ report, maxTokens: z.optional(z.int()), ...ranking }),
    response: z.object({
      text: z.string(),
      confidence: z.nullable(z.number()),
      isVague: z.boolean(),
      warnings: z.array(z.string()),
    }),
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
  head: {
    summary: "Name the commit that a revision stands for now, or the working tree's commit and branch",
    request: z.strictObject({ rev }),
    response: z.object({ commit: z.nullable(z.string()), branch: z.nullable(z.string()) }),
  },
  follow: {
    summary: "Say whether a file has changed since it was ranked, and where its lines are",
    request: z.strictObject({ path, text: z.string(), commit: z.optional(z.string()), ...snapshot }),
    response: z.object({
      hasChanged: z.boolean(),
      inCheckout: linesIn("the working tree"),
      inCommit: linesIn("the commit"),
    }),
  },
  issue: {
    summary: "Fetch a GitHub issue or pull request, with its comments, as a report",
    request: z.strictObject({ url: z.string() }),
    response: z.object({ report }),
  },
  decode: {
    summary: "Turn a saved file or an archive of logs into text, and say whether it is coverage",
    request: z.strictObject({ base64: z.string() }),
    response: z.object({ text: z.string(), isCoverage: z.boolean(), warning: z.optional(z.string()) }),
  },
  redact: {
    summary: "Cross out a report's secrets, letter for letter",
    request: z.strictObject({ report }),
    response: z.object({ report }),
  },
};

export type OperationName = keyof typeof OPERATIONS;
export type RequestOf<Name extends OperationName> = z.input<(typeof OPERATIONS)[Name]["request"]>;
export type ResponseOf<Name extends OperationName> = Frozen<z.output<(typeof OPERATIONS)[Name]["response"]>>;

/** Checks a request's body and lays it over the server's settings, whose exclusions no request can lift. */
export function readRequest<Name extends OperationName>(name: Name, body: unknown, settings: Settings) {
  const checked: object = validate(OPERATIONS[name].request, body, "Request");
  const { exclude = [] } = checked as Partial<Settings>;
  // The body, not the checked copy: that has the library's defaults, which would hide the server's.
  // The last glob that matches decides, so a negation in a request undoes none of the server's.
  return { ...settings, ...(body as RequestOf<Name>), exclude: [...exclude, ...settings.exclude] };
}
