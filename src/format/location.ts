import { join, relative } from "node:path";
import { printable } from "./printable.ts";

/** Where the reader stands, and where the repository's files lie. */
export interface PathContext {
  readonly root: string;
  readonly currentFolder: string;
}

/** A path that opens from the current folder. Without a checkout it stays as it is, from the repository's root. */
export function shownPath(path: string, checkout?: PathContext): string {
  if (!checkout) return printable(path);
  const absolute = join(checkout.root, path);
  const nearby = relative(checkout.currentFolder, absolute);
  return printable(nearby.length <= absolute.length ? nearby : absolute);
}
