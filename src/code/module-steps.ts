import { folderOf, stemOfPath } from "../text/names.ts";

/** Files that stand for their folder. */
export const FOLDER_FILES = new Set(["__init__", "index", "mod"]);
export const standsForFolder = (path: string) => FOLDER_FILES.has(stemOfPath(path)) || path.endsWith("/init.lua");

/** Steps that building or packaging adds to a path or takes from it. */
const LAYOUT_STEPS = new Set(
  ". .. src source dist build out lib libs esm cjs es umd main java kotlin scala crate".split(" "),
);

/** A path's steps without its extension and without those that say nothing about which module it is. */
export function moduleSteps(path: string): string[] {
  const steps = folderOf(path)
    .split("/")
    .filter((step) => step !== "" && !LAYOUT_STEPS.has(step));
  return standsForFolder(path) && steps.length > 0 ? steps : [...steps, stemOfPath(path)];
}
