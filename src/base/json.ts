import type * as z from "zod/mini";
import { WherefixError } from "./errors.ts";
import { validate } from "./validate.ts";

/** One JSON value from outside the program. `subject` says where it stands, and `advice` how to mend it. */
export function jsonValue(text: string, subject: string, advice = "Mend or remove it."): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The rest of the parser's message quotes the text, which may be secret.
    const position = / at position \d+/.exec(String(cause))?.[0] ?? "";
    throw new WherefixError("invalid-data", `${subject} is not valid JSON${position}. ${advice}`, { cause });
  }
}

/** The same, checked against `schema`. */
export function parseJson<T extends z.ZodMiniType>(
  text: string,
  schema: T,
  subject: string,
  advice?: string,
): z.output<T> {
  return validate(schema, jsonValue(text, subject, advice), subject, "invalid-data");
}
