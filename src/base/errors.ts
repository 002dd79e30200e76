// What every stage needs, and that knows nothing of code or reports: errors, limits, JSON, files, HTTP and threads.

const INPUT_CODES = [
  "invalid-option",
  "invalid-report",
  "invalid-data",
  "repository-not-found",
  "unknown-revision",
  "no-source-files",
  "not-found",
  "too-large",
] as const;

export type ErrorCode = (typeof INPUT_CODES)[number] | "git-failed" | "network-failed" | "write-failed" | "internal";

/** Every failure that wherefix expects. The message is one line: the cause, then the next step. */
export class WherefixError extends Error {
  override readonly name = "WherefixError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  /** Whether the caller can mend it by changing the input. */
  get isBadInput(): boolean {
    return (INPUT_CODES as readonly string[]).includes(this.code);
  }
}

/** A caller without types may pass a string, which would be taken apart into letters. */
export function requireObject<T>(request: T, example: string): T {
  if (typeof request === "object" && request !== null && !Array.isArray(request)) return request;
  throw new WherefixError("invalid-option", `The argument must be an object, such as ${example}.`);
}

/** What `action` gives, or nothing if it fails, as any use of the cache may: another process can remove it all. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
