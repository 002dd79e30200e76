import { sep } from "node:path";

/** A relative path on disk as git lists it: with `/`, and on macOS with each accent joined to its letter. */
export function asListed(path: string): string {
  return process.platform === "darwin" ? path.normalize() : path.replaceAll(sep, "/");
}
