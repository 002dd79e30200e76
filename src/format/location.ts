import { join, relative } from "node:path";
import { printable } from "../text/printable.ts";

/** Where the reader stands, and where the repository's files lie. */
export interface PathContext {
  readonly root: string;
  readonly currentFolder: string;
}

/** A path that opens from the current folder. Without a checkout it stays as it is, from the repository's root. */
export function shownPath(path: string, checkout?: PathContext): string {
  if (!checkout) return printable(path);
  const absolute = join(checkout.root, path);
  // The root decides, so that all paths of a repository take the same form.
  const isNearby = relative(checkout.currentFolder, checkout.root).length <= checkout.root.length;
  return printable(isNearby ? relative(checkout.currentFolder, absolute) : absolute);
}
