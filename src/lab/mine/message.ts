import { posix } from "node:path";

/** Trailers and notes of tools, beyond those that `fixReport` drops. */
const TRAILER =
  /^(?:[a-z]{1,20}(?:-[a-z]{1,20}){1,3}: \S+$|(?:refs?|references?|see|pr|cc|lp|issues?|changelog):|-{3,}$|--HG--$|(?:branch|extra|rename) : |#?\s?conflicts:$)/i;
/** A line that only points elsewhere. */
const POINTER =
  /^(?:(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see|related to):? {1,3})?(?:(?:#|gh-)\d+|https?:\/\/\S+)[.,]?$/i;
/** A step of a squashed pull request that says nothing about the fault. */
const HOUSEKEEPING =
  /^[*-] (?:\S+ ){0,4}(?:tests?|lint\w*|typos?|changelog|format\w*|review|pep8|flake8|style|comments?|clean ?up|wip|docs?|merge)\b.{0,20}$/i;
/** What stands before a path in a list of changed files. */
const LIST_MARK = /^(?:[*#-]\s{1,8})?(?:(?:modified|new file|deleted|renamed|updated?|fix(?:e[sd])?):?\s{1,8})?/i;

/** A commit's message without what only a commit would say: trailers, and lists of the files that it changed. */
export function withoutGiveaways(message: string, changedPaths: readonly string[]): string {
  const files = new Set(changedPaths.flatMap((path) => [path, posix.basename(path)]));
  const seen = new Set<string>();
  const kept = message.split(/\r?\n/).flatMap((whole, index) => {
    const line = whole.trim();
    if (index > 0 && [TRAILER, POINTER, HOUSEKEEPING].some((pattern) => pattern.test(line))) return [];
    // A squashed pull request repeats its title among its steps.
    const bare = line.replace(/^[*-] /, "").toLowerCase();
    if (bare && seen.has(bare)) return [];
    seen.add(bare);
    const entry = line.replace(LIST_MARK, "");
    const [, file = "", rest = ""] = /^([^\s:(]+)(?: ?\([^)]{0,200}\))?(?:$|: ?(?!\d)(.*)| +\|.*)/s.exec(entry) ?? [];
    return files.has(file) ? rest || [] : whole.trimEnd();
  });
  return kept
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
