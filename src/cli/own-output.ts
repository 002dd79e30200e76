import { realpathSync } from "node:fs";
import { quietly, WherefixError } from "../base/errors.ts";

/** A file has more names than one: its links, and on Windows and macOS its name in any case. */
export function requireOwnOutput(data: readonly string[], out: string, option = "--out"): void {
  const [target, ...sources] = [out, ...data].map((path) => quietly(() => realpathSync.native(path)));
  if (target && sources.includes(target)) {
    throw new WherefixError("invalid-option", `${option} would overwrite the data set ${out}. Name another file.`);
  }
}
