import { lstatSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { WherefixError } from "../base/errors.ts";
import { cacheFolder } from "./folder.ts";

const DEFAULT_MEGABYTES = 4096;
/** A query reads the head of every segment of its repository. */
const MAX_SEGMENTS = 500;
/** A temporary file this old belongs to a process that was killed. */
const ABANDONED_MS = 60 * 60 * 1000;
/** The whole cache is measured about once for each such share of its limit that is written. */
const SWEEP_SHARE = 0.01;
/** The names that wherefix gives in each of its folders. `WHEREFIX_CACHE` may hold a user's `models` or `repositories` too. */
const OWN_NAMES = {
  repositories: /-[\da-f]{20}$/,
  vectors: /^[\da-f]{16}$/,
  replies: /^[\da-f]{64}\b/,
  models: /^[\w.-]+\+[\w.-]+@/,
  clones: /-[\da-f]{20}\b/,
  datasets: /^(?:clones$|(?:swe-bench-lite|loc-bench)\.jsonl)/,
  training: /^[\da-f]{20}\b/,
  programs: /^[\da-f]{20}\b/,
};
type OwnFolder = keyof typeof OWN_NAMES;
const OWN_FOLDERS = Object.keys(OWN_NAMES) as OwnFolder[];
/** What counts towards the limit. Downloads stay until the cache is cleared. */
const EVICTED_FOLDERS: readonly OwnFolder[] = ["repositories", "vectors", "replies", "training", "programs"];

interface CacheFile {
  readonly path: string;
  readonly bytes: number;
  readonly used: number;
}

function ownEntries(name: OwnFolder): string[] {
  const folder = join(cacheFolder(), name);
  const entries = quietly(() => readdirSync(folder)) ?? [];
  return entries.filter((entry) => OWN_NAMES[name].test(entry)).map((entry) => join(folder, entry));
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
  const files = (sweeps ? EVICTED_FOLDERS.flatMap(ownEntries) : [folder]).flatMap(filesAt);
  let segments = 0;
  for (const { path, bytes, used } of files.sort((a, b) => b.used - a.used)) {
    room -= bytes;
    if (path.startsWith(folder)) segments++;
    const unwanted = path.endsWith(".tmp")
      ? Date.now() - used > ABANDONED_MS
      : room < 0 || (path.startsWith(folder) && segments > maxFiles);
    // Not `rmSync`: on Windows, that of Node 23 to 24.13 crashes or does nothing if the path is not ASCII.
    if (unwanted && !inUse.has(path)) quietly(() => unlinkSync(path));
  }
}

/** The cache is never the reason for a failure: another process may remove any of it at any time. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export async function cacheUsage(): Promise<{ folder: string; bytes: number; repositories: number }> {
  const folder = cacheFolder();
  const files = OWN_FOLDERS.flatMap(ownEntries).flatMap(filesAt);
  const repositories = ownEntries("repositories");
  return { folder, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0), repositories: repositories.length };
}

export async function clearCache(): Promise<void> {
  for (const path of OWN_FOLDERS.flatMap(ownEntries)) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch((cause) => {
      throw new WherefixError("write-failed", `Cannot remove ${path} (${cause.code}). Check its permissions.`, {
        cause,
      });
    });
  }
  for (const name of OWN_FOLDERS) quietly(() => rmdirSync(join(cacheFolder(), name)));
}
