import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { mkdir, open, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { WherefixError } from "../../base/errors.ts";
import type { RunControl } from "../../base/progress.ts";
import { moveIntoPlace } from "../../base/write-file.ts";
import { askHub } from "./request.ts";

/** A download that breaks off is taken up again this many times before the run gives up. */
const RESUMPTIONS = 3;

export interface Download {
  readonly url: string;
  /** As the hub names a file's content: the SHA-256 of a large file, git's blob id of a small one. */
  readonly checksum: string;
  /** For progress and errors. */
  readonly label: string;
}

export const isSha256 = (checksum: string) => checksum.length === 64;

export function sha256Of(path: string): Promise<string> {
  return hashFile(path, "sha256", "");
}

async function hashFile(path: string, algorithm: string, header: string): Promise<string> {
  const hash = createHash(algorithm).update(header);
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** Whether the file is there, with the content that `checksum` names. */
export async function isIntact(path: string, checksum: string): Promise<boolean> {
  try {
    const header = `blob ${(await stat(path)).size}\0`;
    return checksum === (await (isSha256(checksum) ? sha256Of(path) : hashFile(path, "sha1", header)));
  } catch {
    return false;
  }
}

/** Fetches a file, going on from where an earlier run stopped. `path` appears only once its checksum is right. */
export async function download(source: Download, path: string, control: RunControl): Promise<void> {
  const partial = `${path}.${source.checksum.slice(0, 12)}.part`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    for (let attempt = 0; ; attempt++) {
      const wasResumed = existsSync(partial);
      const failure = await fetchRest(source, partial, control).catch((error: Error) => error);
      if (await isIntact(partial, source.checksum)) return await moveIntoPlace(partial, path);
      if (failure && (attempt >= RESUMPTIONS || !(failure instanceof WherefixError))) throw failure;
      if (failure) continue;
      await rm(partial, { force: true });
      if (wasResumed && attempt < RESUMPTIONS) continue;
      throw new WherefixError("network-failed", `${source.label} arrived damaged. Run the command again.`);
    }
  } catch (cause) {
    // Another process may have finished the same download first.
    if (await isIntact(path, source.checksum)) return;
    if (!(cause instanceof Error && "syscall" in cause && "code" in cause)) throw cause;
    const message = `Cannot save ${source.label} (${cause.code}). Check the free space, or set WHEREFIX_CACHE.`;
    throw new WherefixError("write-failed", message, { cause });
  }
}

/** Bytes are written at their own offsets, so two processes that fetch one file do each other no harm. */
async function fetchRest({ url, label }: Download, path: string, control: RunControl): Promise<void> {
  const file = await open(path, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    const { size } = await file.stat();
    const headers: Record<string, string> = size > 0 ? { range: `bytes=${size}-` } : {};
    const response = await askHub(url, { headers, signal: control.signal }, { timeoutMs: 120_000, retries: 1 });
    if (response.status === 416) return;
    if (!response.ok || !response.body) {
      throw new WherefixError("network-failed", `The hub answered ${response.status} for ${label}. Try again later.`);
    }
    let position = response.status === 206 ? size : 0;
    const total = Math.ceil((position + Number(response.headers.get("content-length"))) / 1000);
    for await (const chunk of response.body) {
      position += (await file.write(chunk, 0, chunk.length, position)).bytesWritten;
      control.onProgress?.({ stage: `Downloading ${label} (kB)`, done: Math.ceil(position / 1000), total });
    }
  } finally {
    await file.close();
  }
}
