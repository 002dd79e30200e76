import { WriteStream } from "node:tty";
import type { PathContext } from "../format/location.ts";
import { Screen } from "../format/screen.ts";
import { placeAt } from "../repository/locate.ts";
import { caller } from "./caller.ts";

/** The checkout at `root`. A bare repository has none, and a search server has no root. */
export function checkoutAt(root: string | undefined): PathContext | undefined {
  return root === undefined || placeAt(root, root)?.bare ? undefined : { root, currentFolder: process.cwd() };
}

/** Standard output, as the environment describes it. */
export async function outputScreen(checkout?: PathContext): Promise<Screen> {
  const { output: terminal } = caller().terminals();
  const isTTY = terminal !== undefined;
  // Node weighs NO_COLOR, FORCE_COLOR and TERM here, but gives the method to terminals only.
  const color = Boolean(isTTY || process.env.FORCE_COLOR) && WriteStream.prototype.hasColors();
  const hyperlinks = color && (await import("supports-hyperlinks")).createSupportsHyperlinks({ isTTY });
  const traits = { color, hyperlinks, checkout };
  const columns = terminal?.columns;
  return columns ? new (await import("../format/window.ts")).Window(traits, columns) : new Screen(traits);
}
