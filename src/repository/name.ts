import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isGitUrl } from "./clone.ts";
import { git } from "./git.ts";
import { locate } from "./locate.ts";

/** How a folder of clones names that of `owner/name`, which may hold the repository as `repo`. */
const CLONE_FOLDER = /^([\w-]+)\+([\w.-]+)$/;

/** `acme/shop` of `git@example.com:acme/shop.git`. A folder on this machine has no such path. */
function pathOfRemote(remote: string): string | undefined {
  if (!isGitUrl(remote) || /^file:/i.test(remote)) return undefined;
  const url = remote.includes("://") ? remote : `ssh://${remote.replace(":", "/")}`;
  const steps = URL.canParse(url) ? new URL(url).pathname.split("/").filter(Boolean) : [];
  return steps.join("/").replace(/\.git$/, "") || undefined;
}

function nameOfFolder(folder: string): string {
  const own = basename(folder, ".git") || basename(dirname(folder));
  const clone = CLONE_FOLDER.exec(own === "repo" ? basename(dirname(folder)) : own);
  return clone ? `${clone[1]}/${clone[2]}` : own;
}

/**
 * What a repository is called, given its URL or a folder in it. The origin's path is the same on every machine, while
 * build machines give all their checkouts one folder name.
 */
export async function repositoryName(location: string, signal?: AbortSignal): Promise<string> {
  if (isGitUrl(location) && !existsSync(location)) return pathOfRemote(location) ?? nameOfFolder(location);
  const { root, place } = await locate(location, signal);
  const origin = place && (await git(place, ["config", "--get", "remote.origin.url"]).catch(() => undefined));
  return pathOfRemote(origin?.output.trim() ?? "") ?? nameOfFolder(root);
}
