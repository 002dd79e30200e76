import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { BUILD } from "../base/build.ts";
import { fingerprint, loadCacheFile, saveCacheFile } from "./file.ts";

/**
 * The last result of some work on a whole snapshot, kept for the next process, which mostly wants the same. Typed
 * arrays come back without being parsed. A key must cover all that the result depends on, except the program.
 * Without a key, nothing is recalled or kept.
 */
export class Recent<T> {
  private readonly file: string;

  constructor(folder: string, name: string) {
    this.file = join(folder, `${name}.recent`);
  }

  recall(key: string | undefined): T | undefined {
    if (key === undefined) return undefined;
    const stamp = stampOf(key);
    const body = loadCacheFile(this.file);
    return body?.toString("latin1", 0, stamp.length) === stamp ? deserialize(body.subarray(stamp.length)) : undefined;
  }

  async keep(key: string | undefined, value: T): Promise<T> {
    if (key === undefined) return value;
    await saveCacheFile(this.file, Buffer.concat([Buffer.from(stampOf(key)), serialize(value)]));
    return value;
  }

  async get(key: string | undefined, compute: () => T): Promise<T> {
    return this.recall(key) ?? this.keep(key, compute());
  }
}

/** An older V8 cannot read what a newer one wrote. */
function stampOf(key: string): string {
  return fingerprint(`${BUILD} ${process.versions.v8} ${key}`);
}
