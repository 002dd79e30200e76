import { existsSync } from "node:fs";
import { join } from "node:path";
import { WriteStream } from "node:tty";
import type { PathContext } from "../format/location.ts";
import { Screen } from "../format/screen.ts";

/** The checkout at `root`, if it holds any of `paths`; a bare repository holds none, and a search server has no root. */
export function checkoutWith(root: string | undefined, paths: readonly string[]): PathContext | undefined {
  if (root === undefined) return undefined;
  return paths.some((path) => existsSync(join(root, path))) ? { root, currentFolder: process.cwd() } : undefined;
}

/** Standard output, as the environment describes it. */
export async function outputScreen(checkout?: PathContext): Promise<Screen> {
  const { isTTY, columns } = process.stdout;
  // Node weighs NO_COLOR, FORCE_COLOR and TERM here, but gives the method to terminals only.
  const color = Boolean(isTTY || process.env.FORCE_COLOR) && WriteStream.prototype.hasColors();
  const hyperlinks = color && (await import("supports-hyperlinks")).default.stdout;
  const traits = { color, hyperlinks, checkout };
  return isTTY && columns ? new (await import("../format/window.ts")).Window(traits, columns) : new Screen(traits);
}
