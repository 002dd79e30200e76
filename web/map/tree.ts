import { remember } from "../../src/base/memo.ts";

/** With their folders, they fit the panel without scrolling. */
const MAX_SUSPECTS = 6;
/** A file with less than this share of the best one's heat is listed with the others. */
const LEAST_SHARE = 0.01;

export interface TreeNode {
  /** A folder's ends in `/`. */
  readonly path: string;
  readonly children: Map<string, TreeNode>;
  files: number;
  /** From 0 to 1: that of a file, or of a folder's most suspicious one. */
  heat: number;
}

export interface MapRow {
  readonly entry: TreeNode;
  /** Its path from the row that it stands under. */
  readonly label: string;
  readonly depth: number;
}

export const isFolder = ({ children }: TreeNode) => children.size > 0;

/** `src/`, `tax/` and `rates.py`. */
export const stepsOf = (path: string) => path.match(/[^/]+\/?/g) ?? [];

export function treeOf(paths: readonly string[], heats: ReadonlyMap<string, number>): TreeNode {
  const entryAt = (path: string): TreeNode => ({ path, children: new Map(), files: 0, heat: 0 });
  const root = entryAt("");
  for (const path of new Set([...paths, ...heats.keys()])) {
    let entry = root;
    for (const step of stepsOf(path)) {
      const parent = entry.path;
      entry = remember(entry.children, step, () => entryAt(parent + step));
      entry.files++;
      entry.heat = Math.max(entry.heat, heats.get(path) ?? 0);
    }
    root.files++;
  }
  return root;
}

/** The entry at `path`, or the deepest folder on the way there. */
export function descend(root: TreeNode, path: string): TreeNode {
  return stepsOf(path).reduce((entry, step) => entry.children.get(step) ?? entry, root);
}

const byHeat = (a: TreeNode, b: TreeNode) =>
  b.heat - a.heat || Number(isFolder(b)) - Number(isFolder(a)) || (a.path < b.path ? -1 : 1);

const filesIn = (entry: TreeNode): TreeNode[] =>
  isFolder(entry) ? [...entry.children.values()].flatMap(filesIn) : [entry];

/** A folder's main suspects under the folders in which their ways part, and then whatever else it holds. */
export function rowsIn(folder: TreeNode): Record<"suspects" | "others", MapRow[]> {
  const ranked = filesIn(folder)
    .filter(({ heat }) => heat > 0)
    .sort(byHeat);
  const main = ranked.slice(0, MAX_SUSPECTS).filter(({ heat }) => heat >= LEAST_SHARE * ranked[0]!.heat);
  const leadsOn = (entry: TreeNode) =>
    main.some((file) => (isFolder(entry) ? file.path.startsWith(entry.path) : file === entry));
  const waysFrom = (entry: TreeNode) => [...entry.children.values()].filter(leadsOn).sort(byHeat);

  function rowsUnder(parent: TreeNode, depth: number, from = parent): MapRow[] {
    return waysFrom(parent).flatMap((entry) => {
      if (waysFrom(entry).length === 1) return rowsUnder(entry, depth, from);
      return [{ entry, label: entry.path.slice(from.path.length), depth }, ...rowsUnder(entry, depth + 1)];
    });
  }
  const suspects = rowsUnder(folder, 0);
  const others = [...folder.children.values()]
    .map(endOfChain)
    .filter((entry) => !suspects.some((row) => row.entry === entry))
    .sort(byHeat);
  return {
    suspects,
    others: others.map((entry) => ({ entry, label: entry.path.slice(folder.path.length), depth: 0 })),
  };
}

/** Makes one folder of `src/main/java/`. */
function endOfChain(entry: TreeNode): TreeNode {
  const [only, second] = entry.children.values();
  return only && !second ? endOfChain(only) : entry;
}

/** The files whose path has all the words; first those whose name starts with the last one. */
export function rowsFound(root: TreeNode, search: string): MapRow[] {
  const words = search.toLowerCase().replaceAll("\\", "/").trim().split(/\s+/);
  const isNamed = ({ path }: TreeNode) => Number(stepsOf(path.toLowerCase()).at(-1)!.startsWith(words.at(-1)!));
  return filesIn(root)
    .filter(({ path }) => words.every((word) => path.toLowerCase().includes(word)))
    .sort((a, b) => isNamed(b) - isNamed(a) || byHeat(a, b))
    .map((entry) => ({ entry, label: entry.path, depth: 0 }));
}
