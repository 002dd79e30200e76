import type * as z from "zod/mini";
import en from "zod/v4/locales/en.js";
import { WherefixError } from "./errors.ts";

/** Checks `value` against `schema`; `subject` names it in the error. */
export function validate<T extends z.ZodMiniType>(
  schema: T,
  value: unknown,
  subject: string,
  code: "invalid-option" | "invalid-data" = "invalid-option",
): z.output<T> {
  const parsed = schema.safeParse(value, { error: en().localeError });
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new WherefixError(code, `${subject}${path.length > 0 ? ` "${path.join(".")}"` : ""}: ${message}`);
}
