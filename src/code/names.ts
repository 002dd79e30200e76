import { isNameCode, SPACE } from "../text/ascii.ts";

const SEPARATORS = ["?->", "->", "::", "?.", "&.", "!!.", "!.", ".", "\\"];
const CLOSERS: Readonly<Record<string, string>> = { ">": "<", "]": "[" };

/** No path or list of type arguments is read further back, so that nested expressions take linear time. */
const MAX_PATH_LENGTH = 400;

/** The dotted path at the end of an expression, without type arguments. */
export interface Path {
  readonly names: readonly string[];
  /** Where the expression ends that the path hangs on, as `f()` in `f().a.b`. Absent for a plain path. */
  readonly rootEnd?: number;
}

/** Where the white space begins that ends at `end`. */
export function skipSpaceBack(source: string, end: number, limit = 0): number {
  let at = end;
  while (at > limit && source.charCodeAt(at - 1) <= SPACE) at--;
  return at;
}

function skipTypeArguments(source: string, end: number, limit: number, closers: string): number {
  const closer = source[end - 1] ?? " ";
  if (!closers.includes(closer)) return end;
  for (let at = end - 1, depth = 0; at >= limit; at--) {
    if (source[at] === closer && source[at - 1] !== "-" && source[at - 1] !== "=") depth++;
    else if (source[at] === CLOSERS[closer] && --depth === 0) return source.endsWith("::", at) ? at - 2 : at;
  }
  return end;
}

/** Reads backwards from `end`. `closers` names the brackets that hold type arguments. */
export function pathBefore(source: string, start: number, end: number, closers = ">"): Path {
  const limit = Math.max(start, end - MAX_PATH_LENGTH);
  const names: string[] = [];
  for (let at = end; ; ) {
    const nameEnd = skipTypeArguments(source, skipSpaceBack(source, at, limit), limit, closers);
    at = nameEnd;
    while (at > limit && isNameCode(source.charCodeAt(at - 1))) at--;
    if (at === nameEnd) return { names, rootEnd: nameEnd };
    if (source[at - 1] === "#" && at > limit) at--;
    names.unshift(source.slice(at, nameEnd));
    if (at <= start) return { names };
    const gapEnd = skipTypeArguments(
      source,
      skipSpaceBack(source, at, limit),
      limit,
      source[at - 2] === "-" ? "" : ">",
    );
    const separator = SEPARATORS.find((candidate) => source.endsWith(candidate, gapEnd));
    if (!separator || gapEnd - separator.length <= start) return { names };
    at = gapEnd - separator.length;
    if (separator === "\\" && !isNameCode(source.charCodeAt(at - 1))) return { names };
  }
}

/** A relative module in the form of `Import.from`. */
export const relativeModule = (path: string) => (/^\.\.?\//.test(path) ? path : `./${path}`);

/** `./` for no levels, `../../` for two. */
export const levelsUp = (levels: number) => "../".repeat(levels) || "./";
