import type * as z from "zod/mini";
import { WherefixError } from "./errors.ts";
import { validate } from "./validate.ts";

/** One JSON value, checked against `schema`; `subject` says where it stands. */
export function parseJson<T extends z.ZodMiniType>(text: string, schema: T, subject: string): z.output<T> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new WherefixError("invalid-data", `${subject} is not valid JSON. Mend or remove it.`, { cause });
  }
  return validate(schema, value, subject, "invalid-data");
}
