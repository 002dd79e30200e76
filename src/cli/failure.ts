import { type ErrorCode, WherefixError } from "../base/errors.ts";

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  /** 2 for bad input, 1 for anything else. */
  readonly exitCode: 1 | 2;
}

export function describeFailure(error: unknown): Failure {
  if (error instanceof WherefixError) {
    return { code: error.code, message: error.message, exitCode: error.isBadInput ? 2 : 1 };
  }
  const cause = error instanceof Error ? error.message : String(error);
  const message = `Unexpected failure: ${cause}. Run again with WHEREFIX_DEBUG=1 to see where.`;
  return { code: "internal", message, exitCode: 1 };
}
