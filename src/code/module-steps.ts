import { folderOf, stemOfPath } from "../text/names.ts";

/** Files that stand for their folder. */
export const FOLDER_FILES = new Set(["__init__", "index", "mod"]);
/** Steps that building or packaging adds to a path or takes from it. */
const LAYOUT_STEPS = new Set(
  ". .. src source dist build out lib libs esm cjs es umd main java kotlin crate".split(" "),
);

/** A path's steps without its extension and without those that say nothing about which module it is. */
export function moduleSteps(path: string): string[] {
  const steps = folderOf(path)
    .split("/")
    .filter((step) => step !== "" && !LAYOUT_STEPS.has(step));
  const stem = stemOfPath(path);
  return FOLDER_FILES.has(stem) && steps.length > 0 ? steps : [...steps, stem];
}
