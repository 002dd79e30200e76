import { existsSync } from "node:fs";
import { WherefixError } from "../base/errors.ts";
import { isGitUrl } from "../repository/clone.ts";
import { locate } from "../repository/locate.ts";
import { repositoryName } from "../repository/name.ts";

/** A document's id has at most 512 bytes, and a name of dots alone would be read as a step of a URL. */
const NAME = /^(?!\.+$)[^\p{C}\s](?:[^\p{C}]{0,118}[^\p{C}\s])?$/u;

export function checkName(name: unknown): string {
  if (typeof name === "string" && NAME.test(name)) return name;
  const advice = "Give --name up to 120 printable characters, like acme/shop.";
  throw new WherefixError("invalid-option", `That cannot be a repository's name on a search server. ${advice}`);
}

/** A subfolder that was asked for is a repository of its own. */
export async function defaultName(repo: string | undefined, signal?: AbortSignal): Promise<string> {
  const name = await repositoryName(repo ?? ".", signal);
  const subfolder = repo && existsSync(repo) && (await locate(repo, signal)).subfolder;
  return checkName(subfolder ? `${name}/${subfolder.slice(0, -1)}` : name);
}

/** The repository that a query means: by `name`, by its clone or URL, or by its name given as `repo`. None means all. */
export async function meantName(repo?: string, name?: string, signal?: AbortSignal): Promise<string | undefined> {
  if (name !== undefined) return checkName(name);
  if (repo === undefined) return undefined;
  return existsSync(repo) || isGitUrl(repo) ? defaultName(repo, signal) : checkName(repo);
}
