// Globs match paths, and a file may have had another. What the checkout excludes must stay out under that path too.
import { Recent } from "../cache/recent.ts";
import type { ProjectFile } from "../options/project-file.ts";
import type { Rename } from "../repository/ranges.ts";
import { findRenames } from "../repository/renames.ts";
import type { Repository, SnapshotRequest, SourceFile } from "../repository/snapshot.ts";
import { folderOf, sharedEnding } from "../text/names.ts";
import { scopeRule } from "./scope.ts";

type Files = readonly SourceFile[];

function absentFrom(others: Files, files: Files): SourceFile[] {
  const paths = new Set(others.map(({ path }) => path));
  return files.filter(({ path }) => !paths.has(path));
}

const renamesBetween = (then: Files, now: Files) => findRenames(absentFrom(now, then), absentFrom(then, now));

function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAround(folder)] : [];
}

/** For each folder that is no more: the folders that its files went to. */
function folderMoves(renames: readonly Rename[], now: Files): Map<string, Set<string>> {
  const remaining = new Set(now.flatMap(({ path }) => foldersAround(path)));
  const moves = new Map<string, Set<string>>();
  for (const [from, to] of renames) {
    const [sources, targets] = [foldersAround(from), foldersAround(to)];
    const shared = sharedEnding(folderOf(from).split("/"), folderOf(to).split("/"));
    for (const [i, source] of sources.slice(0, shared + 1).entries()) {
      if (!remaining.has(source) && targets[i]) moves.set(source, (moves.get(source) ?? new Set()).add(targets[i]));
    }
  }
  return moves;
}

/** Says whether a path leads to an excluded one through `renames`, which are in the order in which they happened. */
function follower(renames: readonly Rename[], now: Files, isExcluded: (path: string) => boolean) {
  const former = new Set<string>();
  const leadsOut = (path: string) => former.has(path) || isExcluded(path);
  const followed: Rename[] = [];
  for (const [from, to] of renames.toReversed()) {
    if (!leadsOut(to)) continue;
    former.add(from);
    followed.push([from, to]);
  }
  const renamed = new Set(renames.map(([from]) => from));
  const moves = folderMoves(followed, now);
  // A file that was deleted, or rewritten as it moved, shares the fate of its folder.
  const wentAlong = (path: string) =>
    foldersAround(path).some((folder) =>
      [...(moves.get(folder) ?? [])].some((target) => leadsOut(target + path.slice(folder.length))),
    );
  return (path: string) => former.has(path) || (!renamed.has(path) && wentAlong(path));
}

/**
 * The paths at a revision of the files that are excluded under another path now. The flags' `include` is not followed,
 * since it is typed for that revision.
 */
export async function movedOutOfScope(
  repository: Repository,
  { exclude, present }: { readonly exclude: readonly string[]; readonly present: ProjectFile | undefined },
  { rev, wanted, signal }: SnapshotRequest,
): Promise<string[]> {
  const globs = [{ include: [], exclude }, ...(present ? [present] : [])];
  if (rev === undefined || globs.every(({ include, exclude }) => include.length + exclude.length === 0)) return [];
  const ranges = await repository.ranges(signal);
  const head = await ranges?.commitNamed("HEAD");
  if (!ranges || !head) return [];

  const list = async (at?: string) => (await repository.snapshot({ rev: at, wanted, signal })).files;
  const [now, committed, then] = [await list(), await list(head), await list(rev)];
  const recent = new Recent<Rename[]>(repository.cache, "renames");
  const key = `${rev} ${head}`;
  let known = rev === head ? [] : recent.recall(key);
  if (!known) {
    known = await ranges.renames(rev, head);
    if (known) await recent.keep(key, known);
  }

  const against = scopeRule({ subfolder: "", globs });
  const isExcluded = (path: string) => against(path) !== undefined;
  const renames = [...(known ?? []), ...renamesBetween(then, now), ...renamesBetween(committed, now)];
  const leadsOut = follower(renames, now, isExcluded);
  // Where git cannot tell what became of the files that are gone, any of them may be excluded.
  const lost = new Set(known ? [] : absentFrom(now, then));
  const shown = new Set<string>();
  const hidden = new Set<string>();
  for (const { path, id } of now) (isExcluded(path) ? hidden : shown).add(id);
  return then
    .filter((file) => !shown.has(file.id) && !isExcluded(file.path))
    .filter((file) => hidden.has(file.id) || lost.has(file) || leadsOut(file.path))
    .map(({ path }) => path);
}
