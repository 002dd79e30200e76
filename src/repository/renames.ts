// Git finds a rename by comparing contents, which is slow and which a clone without blobs cannot do. Most renames show
// in a commit's list of files alone.
import { groupBy } from "../base/memo.ts";
import { folderOf, stemOfPath } from "../text/names.ts";
import type { Rename } from "./ranges.ts";
import type { SourceFile } from "./snapshot.ts";

const lastSteps = (path: string, count: number) => path.split("/").slice(-count).join("/");

/** What a file can keep when it is renamed, the surest first. Longer endings tell apart namesakes that move together. */
const KEPT: readonly ((file: SourceFile) => string)[] = [
  ({ id }) => id,
  ({ path }) => lastSteps(path, 1),
  ({ path }) => lastSteps(path, 2),
  ({ path }) => lastSteps(path, 3),
  // A file that is ported, as from JavaScript to TypeScript, changes only its extension.
  ({ path }) => `${folderOf(path)}/${stemOfPath(path)}`,
];

/** Pairs the files that a commit deleted with those that it added, where only one of each has something in common. */
export function findRenames(deleted: readonly SourceFile[], added: readonly SourceFile[]): Rename[] {
  const renames: Rename[] = [];
  const [sources, targets] = [new Set(deleted), new Set(added)];
  for (const keptBy of KEPT) {
    if (sources.size === 0 || targets.size === 0) break;
    const targetsByKept = groupBy([...targets], keptBy);
    for (const [kept, [source, ...otherSources]] of groupBy([...sources], keptBy)) {
      const [target, ...otherTargets] = targetsByKept.get(kept) ?? [];
      if (!source || !target || otherSources.length + otherTargets.length > 0) continue;
      renames.push([source.path, target.path]);
      sources.delete(source);
      targets.delete(target);
    }
  }
  return renames;
}
