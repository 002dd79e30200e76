import { resolve } from "node:path";
import envPaths from "env-paths";
import { hashText } from "../text/hash.ts";

/** This part of the layout stands here, since a client of the resident process has no time to load `node:crypto`. */
export const RESIDENT_NOTES = {
  folder: "residents",
  naming: { nameOf: (key: string) => (hashText(key) >>> 0).toString(16).padStart(8, "0"), names: /^[\da-f]{8}$/ },
};

/** Where indexes, clones and downloads are kept. */
export function cacheFolder(): string {
  return resolve(process.env.WHEREFIX_CACHE || envPaths("wherefix", { suffix: "" }).cache);
}
