import { readdirSync, rmSync, statSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { cacheFolder } from "../config/cache-folder.ts";

const DEFAULT_MEGABYTES = 4096;
/** A query reads the head of every segment of its repository. */
const MAX_SEGMENTS = 500;
/** A temporary file this old belongs to a process that was killed. */
const ABANDONED_MS = 60 * 60 * 1000;
/** The whole cache is measured about once for each such share of its limit that is written. */
const SWEEP_SHARE = 0.01;
/** What counts towards the limit. Downloads stay until the cache is cleared. */
const EVICTED_FOLDERS = ["repositories", "vectors", "replies", "training", "programs"];
/** All that wherefix creates. `WHEREFIX_CACHE` may name a folder that holds other things too. */
const OWN_FOLDERS = [...EVICTED_FOLDERS, "models", "clones", "datasets"];

interface CacheFile {
  readonly path: string;
  readonly bytes: number;
  readonly used: number;
}

function filesBelow(folder: string): CacheFile[] {
  try {
    return readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
      const path = join(folder, name);
      const status = statSync(path, { throwIfNoEntry: false });
      return status?.isFile() ? [{ path, bytes: status.size, used: status.mtimeMs }] : [];
    });
  } catch {
    return [];
  }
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
  const files = (sweeps ? EVICTED_FOLDERS.map((name) => join(cacheFolder(), name)) : [folder]).flatMap(filesBelow);
  let segments = 0;
  for (const { path, bytes, used } of files.sort((a, b) => b.used - a.used)) {
    room -= bytes;
    if (path.startsWith(folder)) segments++;
    const unwanted = path.endsWith(".tmp")
      ? Date.now() - used > ABANDONED_MS
      : room < 0 || (path.startsWith(folder) && segments > maxFiles);
    if (unwanted && !inUse.has(path)) quietly(() => rmSync(path));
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
  const files = OWN_FOLDERS.flatMap((name) => filesBelow(join(folder, name)));
  const repositories = await readdir(join(folder, "repositories")).catch(() => []);
  return { folder, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0), repositories: repositories.length };
}

export async function clearCache(): Promise<void> {
  for (const name of OWN_FOLDERS) await rm(join(cacheFolder(), name), { recursive: true, force: true });
}
