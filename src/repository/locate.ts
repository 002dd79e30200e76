import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { WherefixError } from "../base/errors.ts";
import { GitMissingError, type GitPlace, git } from "./git.ts";
import { asListed } from "./spelling.ts";

export interface Location {
  readonly root: string;
  readonly subfolder: string;
  /** Absent for a plain folder. */
  readonly place?: GitPlace;
}

/** Finds the repository around a folder. It looks as git does, but without the cost of a process. */
export async function locate(path: string, signal?: AbortSignal): Promise<Location> {
  const folder = realFolder(path);
  const plain = { root: folder, subfolder: "" };
  const place = enclosingPlace(folder);
  if (!place) return plain;
  if (place.bare || place.root === folder) return { root: place.root, subfolder: "", place };
  const subfolder = asListed(relative(place.root, folder));
  return (await isIgnored(place, subfolder, signal)) ? plain : { root: place.root, subfolder: `${subfolder}/`, place };
}

function realFolder(path: string): string {
  let problem = "is not a folder";
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    problem = (error as NodeJS.ErrnoException).code === "EACCES" ? "cannot be read" : "does not exist";
  }
  const message = `${JSON.stringify(path)} ${problem}. Pass a checkout, a bare repository, a folder or a git URL.`;
  throw new WherefixError("repository-not-found", message);
}

function enclosingPlace(folder: string): GitPlace | undefined {
  for (let root = folder; ; root = dirname(root)) {
    const dotGit = join(root, ".git");
    const linked = pointedFolder(dotGit, "gitdir: ");
    const place = placeAt(root, linked ?? dotGit) ?? placeAt(root, root);
    // A worktree or submodule that was copied without its repository is a plain folder.
    if (place || linked || root === dirname(root)) return place;
  }
}

export function placeAt(root: string, gitFolder: string): GitPlace | undefined {
  if (!existsSync(join(gitFolder, "HEAD"))) return undefined;
  const common = pointedFolder(join(gitFolder, "commondir"), "") ?? gitFolder;
  if (!existsSync(join(common, "objects")) || !existsSync(join(common, "refs"))) return undefined;
  return { root, gitFolder, commonFolder: realpathSync.native(common), bare: root === gitFolder };
}

/** The folder that one of git's one-line files names. */
function pointedFolder(file: string, prefix: string): string | undefined {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
    const text = readFileSync(file, "utf8");
    return text.startsWith(prefix) ? resolve(dirname(file), text.slice(prefix.length).trimEnd()) : undefined;
  } catch {
    return undefined;
  }
}

/** Git does not call a folder ignored while it tracks a file in it. */
async function isIgnored(place: GitPlace, subfolder: string, signal?: AbortSignal): Promise<boolean> {
  try {
    return (await git(place, ["check-ignore", "--quiet", "--", `./${subfolder}`], { signal })).status === 0;
  } catch (error) {
    if (error instanceof GitMissingError) return true;
    throw error;
  }
}
