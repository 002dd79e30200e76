import { join } from "node:path";
import { BUILD } from "../config/build.ts";
import { fingerprint, loadCacheFile, saveCacheFile } from "../repository/cache-file.ts";

/**
 * The last result of some work on a whole snapshot, kept as JSON for the next process, which mostly wants the same.
 * A key must cover all that the result depends on, except the program.
 */
export class Recent<T> {
  private readonly file: string;

  constructor(folder: string, name: string) {
    this.file = join(folder, `${name}.recent`);
  }

  recall(key: string): T | undefined {
    const stamp = stampOf(key);
    const body = loadCacheFile(this.file);
    return body?.toString("latin1", 0, stamp.length) === stamp
      ? JSON.parse(body.toString("utf8", stamp.length))
      : undefined;
  }

  async keep(key: string, value: T): Promise<T> {
    await saveCacheFile(this.file, Buffer.from(stampOf(key) + JSON.stringify(value)));
    return value;
  }
}

function stampOf(key: string): string {
  return fingerprint(`${BUILD} ${key}`);
}
