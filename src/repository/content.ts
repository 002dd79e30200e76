import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { MAX_FILE_BYTES } from "../base/limits.ts";
import type { Content } from "./snapshot.ts";

export type Problem = Extract<Content, { problem: string }>;
export type ObjectFormat = "sha1" | "sha256";

export function tooLarge(size: number): Problem {
  return { problem: "too-large", detail: `${size} bytes, over the limit of ${MAX_FILE_BYTES}` };
}

export function unreadable(detail: string): Problem {
  return { problem: "unreadable", detail };
}

export function refused(error: unknown): Problem {
  return unreadable(`cannot be opened (${(error as NodeJS.ErrnoException).code})`);
}

export function blobId(bytes: Uint8Array, format: ObjectFormat): string {
  return createHash(format).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Reads a regular file. The flags guard against one that has become a link or a pipe since it was listed. */
export function readRegularFile(path: string): Content {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return unreadable("not a regular file");
    return stats.size > MAX_FILE_BYTES ? tooLarge(stats.size) : { bytes: readFileSync(descriptor) };
  } catch (error) {
    return refused(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
