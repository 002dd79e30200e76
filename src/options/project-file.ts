import * as z from "zod/mini";
import { ENCODING_EXAMPLES, isEncoding } from "../base/decode.ts";
import { WherefixError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";

/** Its name, at the repository's root. */
export const PROJECT_FILE = "wherefix.json";

const globs = () => z._default(z.array(z.string().check(z.trim(), z.minLength(1))), []);

const encoding = z.string().check(z.refine(isEncoding, `Give an encoding such as ${ENCODING_EXAMPLES}.`));

/** Strict, and about files only: it comes with the repository, so it must never name an endpoint or a model. */
export const projectFile = z.strictObject({
  $schema: z.optional(z.string()),
  include: globs(),
  exclude: globs(),
  /** Of all files, or by glob. */
  encoding: z.optional(
    z.union(
      [encoding, z.record(z.string(), encoding)],
      `Give an encoding such as ${ENCODING_EXAMPLES}, or an object of globs and encodings.`,
    ),
  ),
});

export type ProjectFile = Omit<z.output<typeof projectFile>, "$schema">;

const ADVICE = 'Write it like { "exclude": ["src/legacy/**"] }, without comments or a comma at the end.';

export function parseProjectFile(text: string): ProjectFile {
  const { $schema: _, ...settings } = parseJson(text, projectFile, PROJECT_FILE, ADVICE);
  return settings;
}

export function unreadProjectFile(why: string): WherefixError {
  return new WherefixError("invalid-data", `${PROJECT_FILE} cannot be read: ${why}. Mend or remove it.`);
}
