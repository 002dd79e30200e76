import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorCode, WherefixError } from "../base/errors.ts";
import { printable } from "../text/printable.ts";

/** The failures that only HTTP has. */
type RefusalCode = "unauthorized" | "forbidden" | "wrong-method" | "busy";

const STATUSES: Partial<Record<ErrorCode | RefusalCode, ContentfulStatusCode>> = {
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "wrong-method": 405,
  "too-large": 413,
  "network-failed": 502,
  busy: 503,
};

/** Answers with the same object that the command line prints for a failure under `--json`. */
export function refuse(context: Context, code: ErrorCode | RefusalCode, message: string): Response {
  const isBadInput = new WherefixError(code as ErrorCode, message).isBadInput;
  return context.json({ error: { code, message } }, STATUSES[code] ?? (isBadInput ? 400 : 500));
}

export function answerFailure(error: Error, context: Context): Response {
  if (error instanceof WherefixError) return refuse(context, error.code, error.message);
  if (!context.req.raw.signal.aborted) {
    console.error(process.env.WHEREFIX_DEBUG ? error : `wherefix: Unexpected failure: ${printable(error.message)}`);
  }
  return refuse(context, "internal", "Unexpected failure. The server's standard error has the cause.");
}
