import type { Stats } from "node:fs";
import { loadCacheFile, saveCacheFile } from "../cache/file.ts";

interface Entry {
  readonly id: string;
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
  readonly ino: number;
}

/** The coarsest clock of a file system in use, FAT's, ticks every two seconds. */
const CLOCK_TICK_MS = 2100;
const NUMBERS_PER_ENTRY = 4;

/** A file written within a tick of `now` could be written again and keep its status. */
export function isSettled({ mtimeMs, ctimeMs }: Stats, now: number): boolean {
  return Math.abs(now - mtimeMs) > CLOCK_TICK_MS && Math.abs(now - ctimeMs) > CLOCK_TICK_MS;
}

/**
 * The ids of a working tree's files, each good for as long as the file's status is unchanged.
 * On disk: the count and every entry's numbers as doubles, then every path and id, separated by NUL.
 */
export class StatCache {
  readonly #file: string;
  readonly #entries = new Map<string, Entry>();
  #changed = false;

  constructor(file: string) {
    this.#file = file;
    const body = loadCacheFile(file);
    if (!body) return;
    const count = body.readDoubleLE(0);
    const end = 8 + 8 * NUMBERS_PER_ENTRY * count;
    const numbers = new Float64Array(new Uint8Array(body.subarray(8, end)).buffer);
    const texts = body.toString("utf8", end).split("\0");
    for (let index = 0, at = 0; index < count; index++) {
      this.#entries.set(texts[2 * index]!, {
        id: texts[2 * index + 1]!,
        size: numbers[at++]!,
        mtimeMs: numbers[at++]!,
        ctimeMs: numbers[at++]!,
        ino: numbers[at++]!,
      });
    }
  }

  get(path: string, stats: Stats): string | undefined {
    const entry = this.#entries.get(path);
    if (entry?.size !== stats.size || entry.ino !== stats.ino) return undefined;
    return entry.mtimeMs === stats.mtimeMs && entry.ctimeMs === stats.ctimeMs ? entry.id : undefined;
  }

  set(path: string, stats: Stats, id: string, readAt: number): void {
    if (!isSettled(stats, readAt)) return;
    const { size, mtimeMs, ctimeMs, ino } = stats;
    this.#entries.set(path, { id, size, mtimeMs, ctimeMs, ino });
    this.#changed = true;
  }

  /** Writes the entries of these paths, if any is new, and forgets the rest. */
  async save(paths: readonly string[][]): Promise<void> {
    if (!this.#changed) return;
    this.#changed = false;
    const present = new Set(paths.flat());
    const numbers: number[] = [];
    const texts: string[] = [];
    for (const [path, entry] of this.#entries) {
      if (present.has(path)) {
        numbers.push(entry.size, entry.mtimeMs, entry.ctimeMs, entry.ino);
        texts.push(path, entry.id);
      } else {
        this.#entries.delete(path);
      }
    }
    const count = Buffer.alloc(8);
    count.writeDoubleLE(this.#entries.size);
    const parts = [count, Buffer.from(new Float64Array(numbers).buffer), Buffer.from(texts.join("\0"))];
    await saveCacheFile(this.#file, Buffer.concat(parts));
  }
}
