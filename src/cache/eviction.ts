import { lstatSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { quietly, WherefixError } from "../base/errors.ts";
import { finalName } from "../base/write-file.ts";
import { cacheFolder } from "./folder.ts";
import { ENTRY_KINDS, EVICTED_KINDS, entriesOf, folderOf } from "./layout.ts";

const DEFAULT_MEGABYTES = 4096;
/** A query reads the head of every segment of its repository. */
const MAX_SEGMENTS = 500;
/** A temporary file this old belongs to a process that was killed. */
const ABANDONED_MS = 60 * 60 * 1000;
/** The whole cache is measured about once for each such share of its limit that is written. */
const SWEEP_SHARE = 0.01;

interface CacheFile {
  readonly path: string;
  readonly bytes: number;
  readonly used: number;
}

function filesAt(path: string): CacheFile[] {
  const status = quietly(() => lstatSync(path));
  if (status?.isFile()) return [{ path, bytes: status.size, used: status.mtimeMs }];
  const names = status?.isDirectory() ? quietly(() => readdirSync(path)) : undefined;
  return names?.flatMap((name) => filesAt(join(path, name))) ?? [];
}

/**
 * Removes the least recently used files until the cache, and `folder` in it, are within their limits. Measuring a large
 * cache takes longer than a query, so after a small write that is left to chance.
 */
export function evict(
  folder: string,
  inUse: ReadonlySet<string>,
  { maxFiles = MAX_SEGMENTS, written = Infinity } = {},
): void {
  let room = (Number(process.env.WHEREFIX_CACHE_MB) || DEFAULT_MEGABYTES) * 2 ** 20;
  const sweeps = written >= Math.random() * SWEEP_SHARE * room;
  const files = (sweeps ? EVICTED_KINDS.flatMap(entriesOf) : [folder]).flatMap(filesAt);
  let segments = 0;
  for (const { path, bytes, used } of files.sort((a, b) => b.used - a.used)) {
    room -= bytes;
    if (path.startsWith(folder)) segments++;
    const unwanted =
      finalName(path) !== path
        ? Date.now() - used > ABANDONED_MS
        : room < 0 || (path.startsWith(folder) && segments > maxFiles);
    // Not `rmSync`: on Windows, that of Node 23 to 24.13 crashes or does nothing if the path is not ASCII.
    if (unwanted && !inUse.has(path)) quietly(() => unlinkSync(path));
  }
}

export async function cacheUsage(): Promise<{ folder: string; bytes: number; repositories: number }> {
  const folder = cacheFolder();
  const files = ENTRY_KINDS.flatMap(entriesOf).flatMap(filesAt);
  const repositories = entriesOf("index");
  return { folder, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0), repositories: repositories.length };
}

export async function clearCache(): Promise<void> {
  for (const path of ENTRY_KINDS.flatMap(entriesOf)) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch((cause) => {
      throw new WherefixError("write-failed", `Cannot remove ${path} (${cause.code}). Check its permissions.`, {
        cause,
      });
    });
  }
  for (const kind of ENTRY_KINDS) quietly(() => rmdirSync(folderOf(kind)));
}
