import { sep } from "node:path";
import picomatch from "picomatch";
import type { Classification } from "../code/classification.ts";
import { languageOf } from "../code/languages.ts";
import { classifyPaths, isWanted } from "../code/roles.ts";
import type { SourceFile } from "../repository/snapshot.ts";
import type { IndexedFile } from "./corpus.ts";

/** Which files the user wants ranked. */
export interface PathFilter {
  /** From the root, ending in `/`, or empty. */
  readonly subfolder: string;
  /** A file must match some glob of each list that is not empty. */
  readonly include: readonly (readonly string[])[];
  readonly exclude: readonly string[];
  readonly tests: boolean;
}

export interface SelectedFiles {
  readonly files: IndexedFile[];
  /** The rule against each other file, by path. */
  readonly leftOut: [path: string, rule: string][];
}

/** As in `.gitignore`: a glob without a slash matches at any depth, and a folder brings all that is in it. */
function matcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const bare = glob.normalize().replaceAll(sep, "/").replace(/\/+$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return [anchored, `${anchored}/**`];
  });
  if (globs.length === 0) return () => false;
  const matches = picomatch(patterns, { dot: true });
  // macOS may store an accent apart from its letter.
  return (path) => matches(path.normalize());
}

/** A subfolder without source, such as an example or a vendored copy, was asked for as a project of its own. */
function rolesOf(files: readonly SourceFile[], subfolder: string): Classification[] {
  const paths = files.map(({ path }) => path);
  const roles = classifyPaths(paths);
  const inside = subfolder ? [...paths.keys()].filter((i) => paths[i]!.startsWith(subfolder)) : [];
  if (inside.some((i) => roles[i]!.role === "source")) return roles;
  const ownRoles = classifyPaths(inside.map((i) => paths[i]!.slice(subfolder.length)));
  for (const [position, i] of inside.entries()) roles[i] = ownRoles[position]!;
  return roles;
}

/** Gives the rule against a path that the user does not want ranked. */
export function scopeRule(scope: Omit<PathFilter, "tests">): (path: string) => string | undefined {
  const includes = scope.include.filter((globs) => globs.length > 0).map(matcher);
  const isExcluded = matcher(scope.exclude);
  return (path) => {
    if (!path.startsWith(scope.subfolder)) return `outside ${scope.subfolder}`;
    if (!includes.every((matches) => matches(path))) return "matches no include pattern";
    return isExcluded(path) ? "matches an exclude pattern" : undefined;
  };
}

/** The globs that fit none of some files. One that names what is never listed, such as `node_modules`, has done its job. */
export function unmatchedGlobs(all: readonly SourceFile[], globs: readonly string[]): string[] {
  return globs.filter((glob) => {
    const matches = matcher([glob]);
    return isWanted(glob) && isWanted(`${glob}/file`) && !all.some(({ path }) => matches(path));
  });
}

export function selectFiles(all: readonly SourceFile[], scope: PathFilter): SelectedFiles {
  const outOfScope = scopeRule(scope);
  const files: IndexedFile[] = [];
  const leftOut: SelectedFiles["leftOut"] = [];
  rolesOf(all, scope.subfolder).forEach(({ role, rule }, i) => {
    const { path, id } = all[i]!;
    const against = role === "excluded" || role === "docs" ? rule : outOfScope(path);
    // Tests are most of many repositories, so they are parsed only when their functions are to be ranked.
    const parsed = role !== "other" && (role !== "test" || scope.tests);
    if (against) leftOut.push([path, against]);
    else files.push({ path, id, role, language: parsed ? languageOf(path) : undefined });
  });
  return { files, leftOut };
}
