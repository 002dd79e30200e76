import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";

/** Its name, at the repository's root. */
export const PROJECT_FILE = "wherefix.json";

const globs = () => z._default(z.array(z.string().check(z.trim(), z.minLength(1))), []);

/** Strict, and about paths only: the file comes with the repository, so it must never name an endpoint or a model. */
export const projectFile = z.strictObject({ $schema: z.optional(z.string()), include: globs(), exclude: globs() });

const ADVICE = 'Write it like { "include": ["src/**"], "exclude": ["src/legacy/**"] }.';

export function parseProjectFile(text: string): { include: string[]; exclude: string[] } {
  const { include, exclude } = parseJson(text, projectFile, PROJECT_FILE, ADVICE);
  return { include, exclude };
}

export function unreadProjectFile(why: string): WherefixError {
  return new WherefixError("invalid-data", `${PROJECT_FILE} cannot be read: ${why}. Mend or remove it.`);
}
