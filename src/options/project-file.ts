import * as z from "zod/mini";
import { WherefixError } from "../base/errors.ts";
import { validate } from "../base/validate.ts";

/** Its name, at the repository's root. */
export const PROJECT_FILE = "wherefix.json";

const globs = () => z._default(z.array(z.string().check(z.trim(), z.minLength(1))), []);

/** Strict, and about paths only: the file comes with the repository, so it must never name an endpoint or a model. */
export const projectFile = z.strictObject({ $schema: z.optional(z.string()), include: globs(), exclude: globs() });

export function parseProjectFile(text: string): { include: string[]; exclude: string[] } {
  const { include, exclude } = validate(projectFile, parseJson(text), PROJECT_FILE, "invalid-data");
  return { include, exclude };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const advice = 'Write it like { "include": ["src/**"], "exclude": ["src/legacy/**"] }.';
    const position = /at position \d+/.exec(String(cause))?.[0];
    const problem = position ? `is not valid JSON ${position}` : "is not valid JSON";
    throw new WherefixError("invalid-data", `${PROJECT_FILE} ${problem}. ${advice}`, { cause });
  }
}
