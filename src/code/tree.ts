import { MANIFEST_NAMES } from "./file-kinds.ts";

/** A folder of a listing. What a folder is depends on what lies in it and beside it. */
export class Folder {
  readonly name: string;
  /** From the root, with its last slash; empty for the root. */
  readonly path: string;
  readonly parent: Folder | undefined;
  /** The names of the files directly in it. */
  readonly files: string[] = [];
  readonly folders = new Map<string, Folder>();

  constructor(name = "", parent?: Folder) {
    this.name = name;
    this.path = parent ? `${parent.path}${name}/` : "";
    this.parent = parent;
  }

  /** Whether it is the root, or the top of a package, module or project. */
  get isProject(): boolean {
    return !this.parent || this.has(MANIFEST_NAMES);
  }

  get isPythonPackage(): boolean {
    return this.parent !== undefined && this.files.includes("__init__.py");
  }

  /** Whether the name of a file directly in it fits. */
  has(names: RegExp): boolean {
    return this.files.some((name) => names.test(name));
  }

  /** Whether this folder, or one at any depth in it, passes. */
  some(passes: (folder: Folder) => boolean): boolean {
    if (passes(this)) return true;
    for (const folder of this.folders.values()) if (folder.some(passes)) return true;
    return false;
  }

  /** Whether this folder, or one around it, passes. */
  liesIn(passes: (folder: Folder) => boolean): boolean {
    return passes(this) || (this.parent?.liesIn(passes) ?? false);
  }

  /** This folder and those in it, parents first. One that `enters` refuses is left out with all that it holds. */
  all(enters: (folder: Folder) => boolean = () => true): Folder[] {
    const found: Folder[] = [this];
    for (const { folders } of found) for (const folder of folders.values()) if (enters(folder)) found.push(folder);
    return found;
  }
}

interface PlacedFile {
  readonly path: string;
  readonly name: string;
  readonly folder: Folder;
}

/** The folders of some paths, and each path's place in them. */
export function treeOf(paths: readonly string[]): { root: Folder; files: PlacedFile[] } {
  const root = new Folder();
  let folder = root;
  const files = paths.map((path) => {
    while (!path.startsWith(folder.path)) folder = folder.parent!;
    for (let end = path.indexOf("/", folder.path.length); end >= 0; end = path.indexOf("/", end + 1)) {
      const step = path.slice(folder.path.length, end);
      if (!folder.folders.has(step)) folder.folders.set(step, new Folder(step, folder));
      folder = folder.folders.get(step)!;
    }
    const name = path.slice(folder.path.length);
    folder.files.push(name);
    return { path, name, folder };
  });
  return { root, files };
}
