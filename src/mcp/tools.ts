// Every agent reads this list in every session, so it is kept under 1,200 tokens. The tools have no output schema:
// the main clients show a model a structured result in place of the text, and Claude Desktop refuses some schemas.
import type { StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { validate } from "../base/validate.ts";
import { described } from "../localize/result.ts";
import { MOVE_NAMES, MOVES } from "../pipelines/moves/moves.ts";
import { runInputs } from "./run-inputs.ts";

const MAX_TOP = 100;
const MAX_IDS = 30;

const optional = <T extends z.ZodMiniType>(schema: T, description: string) =>
  described(z.optional(schema), description);

const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

/** Models send `null` or an empty string for an input that they leave out. */
function withoutEmpty(inputs: unknown): unknown {
  const isGiven = (value: unknown) => value !== null && value !== "";
  const given = Object.entries(inputs ?? {}).filter(([, value]) => isGiven(value));
  return Object.fromEntries(given.map(([name, value]) => [name, Array.isArray(value) ? value.filter(isGiven) : value]));
}

function inputsOf<Shape extends z.core.$ZodShape>(shape: Shape) {
  const schema = z.strictObject(shape);
  const jsonSchema = () => {
    const { $schema: _dialect, ...rest } = z.toJSONSchema(schema);
    return rest;
  };
  const standard: StandardSchemaWithJSON<unknown, z.output<typeof schema>>["~standard"] = {
    version: 1,
    vendor: "wherefix",
    validate: (inputs) => ({ value: validate(schema, withoutEmpty(inputs), "Input") }),
    jsonSchema: { input: jsonSchema, output: jsonSchema },
  };
  return { "~standard": standard };
}

/** With a search server, `repo` is a name there. */
export function toolsFor(isServed: boolean) {
  const where = {
    repo: optional(
      z.string(),
      isServed
        ? "A repository's name, as localize gives it."
        : "A folder inside the allowed roots. Default: the project.",
    ),
    rev: optional(z.string(), "A commit, branch or tag. Default: the files as they are now."),
  };
  const localize = {
    title: "Find where to fix",
    description:
      "Finds the code that must change for a bug report, feature request, stack trace or failing log, and returns " +
      "the likeliest places with their numbered lines. Call it before searching by hand, with the whole text unedited.",
    inputSchema: inputsOf({
      report: described(z.string(), "The full text: title, description, traces and logs. Not a path or a URL."),
      ...where,
      top: optional(z.int().check(z.gte(1), z.lte(MAX_TOP, `at most ${MAX_TOP}`)), "The most places to show."),
      include: optional(z.array(z.string()), "Rank only paths that match one of these globs, such as src/**."),
      exclude: optional(z.array(z.string()), "Leave out paths that match one of these globs."),
      ...runInputs.shape,
    }),
    annotations,
  };
  const readCode = {
    title: "Read code",
    description: "Returns the numbered lines of several places in one call.",
    inputSchema: inputsOf({
      ids: described(
        z.array(z.string()).check(z.minLength(1), z.maxLength(MAX_IDS)),
        "Each is path:FIRST-LAST, path:name, or a file's path.",
      ),
      ...where,
    }),
    annotations,
  };
  const moves = MOVE_NAMES.filter((move) => move !== "read");
  const explore = {
    title: "Explore the code",
    description: `Answers one question from the index. The moves, with their targets:\n${moves
      .map((move) => `${move} (${MOVES[move]})`)
      .join("\n")}`,
    inputSchema: inputsOf({ move: z.enum(moves), target: z.string(), ...where }),
    annotations,
  };
  return { localize, readCode, explore };
}
