import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "./errors.ts";

/** A model has its files in its folder or in one below, such as `onnx/`. */
const FOLDER_LEVELS = 2;

/** A text that changes when one of these files does, or a file in one of these folders. None has to exist. */
export function stampOfFiles(paths: readonly string[], levels = FOLDER_LEVELS): string {
  const stampOf = (path: string) => {
    const status = quietly(() => statSync(path, { throwIfNoEntry: false }));
    if (!status?.isDirectory()) return status ? `${status.ino} ${status.size} ${status.ctimeMs}` : "";
    const names = levels > 0 ? quietly(() => readdirSync(path)) : undefined;
    return stampOfFiles(names?.map((name) => join(path, name)) ?? [], levels - 1);
  };
  return paths.map(stampOf).join();
}
