import type { Classification } from "../code/classification.ts";
import { languageOf } from "../code/languages.ts";
import { classifyFiles, isWanted } from "../code/roles.ts";
import type { Snapshot, SourceFile } from "../repository/snapshot.ts";
import { globMatcher, inclusionMatcher } from "../text/globs.ts";
import type { IndexedFile } from "./corpus.ts";

/** What the flags, or one `wherefix.json`, leave in. */
export interface Globs {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

/** Which files the user wants ranked. */
export interface PathFilter {
  /** From the root, ending in `/`, or empty. */
  readonly subfolder: string;
  /** Each of these narrows the others, so that no negation undoes what another excludes. */
  readonly globs: readonly Globs[];
  /** Of another revision than the checkout: the paths of files that the globs exclude where they are now. */
  readonly moved?: readonly string[];
}

export interface SelectedFiles {
  readonly files: IndexedFile[];
  /** The rule against each other file, by path. */
  readonly leftOut: [path: string, rule: string][];
  /** The files that are tests by a guess. */
  readonly guessedTests: string[];
}

export const MOVED_OUT = "may have moved to an excluded path";

/** Gives the rule against a path that the user does not want ranked. */
export function scopeRule({ subfolder, globs, moved }: PathFilter): (path: string) => string | undefined {
  const includes = globs.map(({ include }) => inclusionMatcher(include));
  const excludes = globs.map(({ exclude }) => globMatcher(exclude));
  const former = new Set(moved);
  return (path) => {
    if (!path.startsWith(subfolder)) return `outside ${subfolder}`;
    if (!includes.every((matches) => matches(path))) return "matches no include pattern";
    if (excludes.some((matches) => matches(path))) return "matches an exclude pattern";
    return former.has(path) ? MOVED_OUT : undefined;
  };
}

/** The globs that fit none of some files. One that names what is never listed, such as `node_modules`, has done its job. */
export function unmatchedGlobs(all: readonly SourceFile[], globs: readonly string[]): string[] {
  return globs.filter((glob) => {
    const matches = globMatcher([glob.replace(/^!/, "")]);
    return isWanted(glob) && isWanted(`${glob}/file`) && !all.some(({ path }) => matches(path));
  });
}

/** A subfolder without source, such as an example or a vendored copy, was asked for as a project of its own. */
export async function rolesOf(
  files: readonly SourceFile[],
  read: Snapshot["read"],
  subfolder: string,
): Promise<Classification[]> {
  const roles = await classifyFiles(files, read);
  const inside = subfolder ? [...files.keys()].filter((i) => files[i]!.path.startsWith(subfolder)) : [];
  if (inside.some((i) => roles[i]!.role === "source")) return roles;
  const ownRoles = await classifyFiles(
    inside.map((i) => files[i]!),
    read,
    subfolder,
  );
  for (const [position, i] of inside.entries()) roles[i] = ownRoles[position]!;
  return roles;
}

/** No guess counts against the paths in `overruled`; the filter and every certain rule still do. */
export function selectFiles(
  all: readonly SourceFile[],
  roles: readonly Classification[],
  filter: PathFilter & { readonly tests: boolean; readonly overruled: readonly string[] },
): SelectedFiles {
  const outOfScope = scopeRule(filter);
  const overruled = new Set(filter.overruled);
  const selected: SelectedFiles = { files: [], leftOut: [], guessedTests: [] };
  for (const [i, { path, id }] of all.entries()) {
    const { role: given, rule, otherwise, declaredOwn, library, language = languageOf(path) } = roles[i]!;
    const role = (overruled.has(path) && otherwise) || given;
    const against = outOfScope(path) ?? ((role === "excluded" || role === "docs") && rule);
    if (against) {
      selected.leftOut.push([path, against]);
      continue;
    }
    const screening = overruled.has(path) || declaredOwn ? { trusted: true } : library && { library };
    // Tests are most of many repositories, so they are split into units only when those are to be ranked.
    const reading = role === "test" && !filter.tests ? { language: undefined, whole: true } : { language };
    selected.files.push({ path, id, role, ...reading, ...screening });
    if (role === "test" && otherwise && otherwise !== role) selected.guessedTests.push(path);
  }
  return selected;
}
