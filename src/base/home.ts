import { homedir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A client without a project starts its servers and hooks in such a folder, which nobody wants indexed. */
export function isHomeOrAbove(folder: string): boolean {
  return isInside(folder, homedir());
}
