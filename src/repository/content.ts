import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, realpathSync } from "node:fs";
import { decode } from "../base/decode.ts";
import { MAX_FILE_BYTES, MAX_NOTEBOOK_BYTES, MAX_SOURCE_MAP_BYTES } from "../base/limits.ts";
import { isNotebook, notebookAsScript } from "../text/notebook.ts";
import type { Content } from "./snapshot.ts";

export type Problem = Extract<Content, { problem: string }>;
export type ObjectFormat = "sha1" | "sha256";

/** The problem with a file that is too large to be read. */
export function oversize(size: number, path = ""): Problem | undefined {
  const limit = isNotebook(path) ? MAX_NOTEBOOK_BYTES : path.endsWith(".map") ? MAX_SOURCE_MAP_BYTES : MAX_FILE_BYTES;
  return size > limit ? { problem: "too-large", detail: `${size} bytes, over the limit of ${limit}` } : undefined;
}

/** A notebook over the usual limit loses its outputs at once, as files are read in bulk. */
export function withinLimit(content: Content, path = ""): Content {
  if (!("bytes" in content) || content.bytes.length <= MAX_FILE_BYTES || !isNotebook(path)) return content;
  const bytes = Buffer.from(notebookAsScript(decode(content.bytes)));
  return oversize(bytes.length) ?? { bytes };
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
    return oversize(stats.size, path) ?? { bytes: readFileSync(descriptor) };
  } catch (error) {
    return refused(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Reads a file, or the one that it links to. Nothing if there is no such name; a link to nowhere is a problem. */
export function readThroughLinks(path: string): Content | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) && readRegularFile(realpathSync.native(path));
  } catch (error) {
    return refused(error);
  }
}
