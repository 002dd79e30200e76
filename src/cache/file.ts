import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { writeAtomically } from "../base/write-file.ts";

/** Seeds the checksum, so that a file of another layout counts as damaged. */
const FORMAT_VERSION = 1;
const HEADER_BYTES = 4;

export function fingerprint(data: string | Uint8Array): string {
  return createHash("sha1").update(data).digest("hex").slice(0, 20);
}

/** What `saveCacheFile` wrote, unless it is missing or damaged. */
export function loadCacheFile(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(HEADER_BYTES);
    return bytes.readUInt32LE(0) === crc32(body, FORMAT_VERSION) ? body : undefined;
  } catch {
    return undefined;
  }
}

/** Never fails: all that is lost is time on the next run. */
export async function saveCacheFile(path: string, body: Uint8Array): Promise<void> {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(crc32(body, FORMAT_VERSION));
  await writeAtomically(path, [header, body], { private: true }).catch(() => {});
}
