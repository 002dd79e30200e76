import { deserialize, serialize } from "node:v8";
import { loadCacheFile, saveCacheFile } from "../../cache/file.ts";

/** What an earlier run stored in `file`, or else `make`'s result, stored there for the next if it `lasts`. */
export async function checkpoint<T>(file: string, make: () => Promise<T>, lasts = (_: T) => true): Promise<T> {
  const stored = loadCacheFile(file);
  if (stored) return deserialize(stored) as T;
  const value = await make();
  if (lasts(value)) await saveCacheFile(file, serialize(value));
  return value;
}
