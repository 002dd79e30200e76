import { existsSync } from "node:fs";
import { basename } from "node:path";
import { WherefixError } from "../config/errors.ts";
import { isGitUrl } from "../repository/clone.ts";
import { git } from "../repository/git.ts";
import { locate } from "../repository/locate.ts";

/** A document's id has at most 512 bytes, and a name of dots alone would be read as a step of a URL. */
const NAME = /^(?!\.+$)[^\p{C}\s](?:[^\p{C}]{0,118}[^\p{C}\s])?$/u;

export function checkName(name: unknown): string {
  if (typeof name === "string" && NAME.test(name)) return name;
  const advice = "Give --name up to 120 printable characters, like acme/shop.";
  throw new WherefixError("invalid-option", `That cannot be a repository's name on a search server. ${advice}`);
}

/** `acme/shop` of `git@example.com:acme/shop.git`. A folder on this machine has no such path. */
function pathOfRemote(remote: string): string | undefined {
  if (!isGitUrl(remote) || /^file:/i.test(remote)) return undefined;
  const url = remote.includes("://") ? remote : `ssh://${remote.replace(":", "/")}`;
  const steps = URL.canParse(url) ? new URL(url).pathname.split("/").filter(Boolean) : [];
  return steps.join("/").replace(/\.git$/, "") || undefined;
}

/** The origin's path is the same on every machine, while build machines give all their checkouts one folder name. */
export async function defaultName(repo: string | undefined, signal?: AbortSignal): Promise<string> {
  if (repo && isGitUrl(repo) && !existsSync(repo)) return checkName(pathOfRemote(repo) ?? basename(repo, ".git"));
  const { root, subfolder, place } = await locate(repo ?? ".", signal);
  const origin = place && (await git(place, ["config", "--get", "remote.origin.url"]).catch(() => undefined));
  const name = pathOfRemote(origin?.output.trim() ?? "") ?? basename(root, ".git");
  return checkName(repo !== undefined && subfolder ? `${name}/${subfolder.slice(0, -1)}` : name);
}

/** The repository that a query means: by `name`, by its clone or URL, or by its name given as `repo`. None means all. */
export async function meantName(repo?: string, name?: string, signal?: AbortSignal): Promise<string | undefined> {
  if (name !== undefined) return checkName(name);
  if (repo === undefined) return undefined;
  return existsSync(repo) || isGitUrl(repo) ? defaultName(repo, signal) : checkName(repo);
}
