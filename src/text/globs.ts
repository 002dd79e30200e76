import { sep } from "node:path";
import ignore from "ignore";
import { WherefixError } from "../base/errors.ts";
import { excerpt } from "./lines.ts";

/** Whether a `.gitignore` of these lines would ignore a path. */
export function gitignoreMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add([...patterns]);
  // The library takes microseconds for a path, and most paths fail at a pattern's first folder.
  const starts = patterns.map((pattern) => /^\/?([\w.-]+\/)./.exec(pattern)?.[1] ?? "");
  return (path) => starts.some((start) => path.startsWith(start)) && rules.ignores(path);
}

/** Braces multiply, so a glob stands for no more patterns than this. */
const MAX_CHOICES = 1000;
const BRACES = /(?<!\\)\{([^{}]*,[^{}]*)\}/;

/** A glob, and all that its braces stand for in a shell. */
function withChoices(glob: string): Set<string> {
  const globs = new Set([glob]);
  for (const one of globs) {
    for (const choice of BRACES.exec(one)?.[1]?.split(",") ?? []) globs.add(one.replace(BRACES, () => choice));
    if (globs.size > MAX_CHOICES) {
      throw new WherefixError("invalid-option", `The glob ${excerpt(glob)} has too many choices. Use * for some.`);
    }
  }
  return globs;
}

/**
 * The lines of a `.gitignore` for a glob as people type it: also with `./`, with `{a,b}`, with a folder that is really
 * called `[id]`, and with backslashes on Windows. Taking those to the letter would exclude nothing, without a word.
 */
function patternsOf(glob: string): string[] {
  const typed = glob
    .normalize()
    .replaceAll(sep, "/")
    .replace(/^(!?)\.\//, "$1/")
    .replace(/^(!?)\/$/, "$1*");
  return [...new Set([...withChoices(typed)].flatMap((one) => [one, one.replace(/(?<!\\)[[\]]/g, "\\$&")]))];
}

/** Whether a `.gitignore` of these globs would ignore a path. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const matches = gitignoreMatcher(globs.flatMap(patternsOf));
  // macOS may store an accent apart from its letter.
  return globs.length === 0 ? () => false : (path) => matches(path.normalize());
}

/**
 * Whether some globs bring a path in. As in git's sparse checkouts, the last one that matches decides, so `!app/old`
 * takes a folder out of `app`. Globs that only take out start from everything.
 */
export function inclusionMatcher(globs: readonly string[]): (path: string) => boolean {
  const rules = globs.map((glob) => ({
    brings: !glob.startsWith("!"),
    matches: globMatcher([glob.replace(/^!/, "")]),
  }));
  const byDefault = !rules.some(({ brings }) => brings);
  return (path) => rules.findLast(({ matches }) => matches(path))?.brings ?? byDefault;
}
