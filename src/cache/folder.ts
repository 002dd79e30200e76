import { resolve } from "node:path";
import envPaths from "env-paths";

/** Where indexes, clones and downloads are kept. */
export function cacheFolder(): string {
  return resolve(process.env.WHEREFIX_CACHE || envPaths("wherefix", { suffix: "" }).cache);
}
