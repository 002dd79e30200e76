import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import type { RunControl } from "../../base/progress.ts";
import { readText } from "../../base/read-file.ts";
import { cachePath } from "../../cache/layout.ts";
import { cloneRepository, isGitUrl } from "../../repository/clone.ts";
import { locate, placeAt } from "../../repository/locate.ts";
import { repositoryName } from "../../repository/name.ts";

const MAPPING_FILE = "repos.json";
const GITHUB_NAME = /^[\w-]+\/[\w.-]+$/;

export interface Clones {
  /** The folder of a data set's `repo`; `undefined` when there is none and none may be cloned. A failed clone throws. */
  find(repo: string): Promise<string | undefined>;
}

/**
 * `repos` is a folder of clones named `owner+name`, or a JSON file that maps each `repo` to a path, a git URL or
 * another `owner/name`. Such a file is also read as `repos.json` inside the folder. New clones go into the folder, or
 * beside the file; without `repos`, into the cache. A repository at hand is not cloned again: `repos` itself or a
 * checkout in it, and without `repos` one around, in or beside the current folder.
 */
export async function locateClones(
  given?: string,
  { clone = true, ...control }: { readonly clone?: boolean } & RunControl = {},
): Promise<Clones> {
  const repos = given ?? cachePath("benchmarkClones");
  const stats = statSync(repos, { throwIfNoEntry: false });
  if (given !== undefined && !stats && (!clone || repos.endsWith(".json"))) {
    throw new WherefixError("not-found", `${repos} does not exist. Give --repos a folder of clones or a mapping file.`);
  }
  const folder = resolve(stats?.isFile() ? dirname(repos) : repos);
  const file = stats?.isFile() ? repos : join(folder, MAPPING_FILE);
  const entries = existsSync(file) ? parseJson(await readText(file), z.record(z.string(), z.string()), file) : {};
  const mapping = new Map(Object.entries(entries));

  return {
    async find(repo) {
      const mapped = mapping.get(repo);
      const url = mapped && isGitUrl(mapped) ? mapped : undefined;
      const name = mapped && GITHUB_NAME.test(mapped) ? mapped : repo;
      const home = join(folder, folderName(name));
      const found = [
        ...(mapped && !url ? [resolve(folder, mapped)] : []),
        ...[home, join(folder, folderName(repo))].flatMap((path) => [path, `${path}.git`]),
      ]
        .map(repositoryIn)
        .find(Boolean);
      if (found) return found;
      if (mapped && !url && name !== mapped) {
        throw new WherefixError("repository-not-found", `${file} maps ${repo} to no git repository. Mend that path.`);
      }
      const short = folderName(basename(repo));
      const atHand =
        given === undefined
          ? [(await locate(".")).root, resolve(short), resolve("..", short)]
          : [folder, join(folder, short)];
      for (const path of mapped ? [] : atHand) if (await isCalled(path, repo)) return path;
      if (!clone || !(url || GITHUB_NAME.test(name))) return undefined;
      await cloneRepository(url ?? `https://github.com/${name}.git`, home, control);
      return home;
    },
  };
}

/** A single step of a path, whatever the data set says. */
export function folderName(repo: string): string {
  return repo.replace(/[\\/:]|^\.+$/g, "+");
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || placeAt(folder, folder) !== undefined;
}

async function isCalled(folder: string, repo: string): Promise<boolean> {
  if (!isRepository(folder)) return false;
  return basename(folder, ".git") === repo || (await repositoryName(folder)).toLowerCase() === repo.toLowerCase();
}

/** The folder itself, or the only repository directly inside it. */
function repositoryIn(folder: string): string | undefined {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return undefined;
  if (isRepository(folder)) return folder;
  const inside = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(isRepository);
  return inside.length === 1 ? inside[0] : undefined;
}
