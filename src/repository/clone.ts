import { mkdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { WherefixError } from "../base/errors.ts";
import type { RunControl } from "../base/progress.ts";
import { moveIntoPlace, temporaryName } from "../base/write-file.ts";
import { cachePath } from "../cache/layout.ts";
import { complaint, git, spawnGit } from "./git.ts";
import { placeAt } from "./locate.ts";

/** Follows the remote's default branch, even after that is renamed. */
const REMOTE_HEAD = "refs/wherefix/head";
const REFSPECS = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", `+HEAD:${REMOTE_HEAD}`];

export function isGitUrl(text: string): boolean {
  return /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/i.test(text);
}

/** Over SSH the user's name is part of the address; over HTTP it is often a token. */
function withoutCredentials(url: string): string {
  if (/^https?:/i.test(url) && !URL.canParse(url)) {
    throw new WherefixError("repository-not-found", "The repository's URL is malformed. Percent-encode any password.");
  }
  return url.replace(/^(https?:\/\/)[^/]*@/i, "$1").replace(/^(\w+:\/\/[^/:@]*):[^/]*@/, "$1@");
}

/** Makes a bare clone that appears at `folder` whole or not at all. A repository that is already there is left alone. */
export async function cloneRepository(url: string, folder: string, control: RunControl = {}): Promise<void> {
  const target = resolve(folder);
  const exists = () => placeAt(target, target) ?? placeAt(target, join(target, ".git"));
  if (exists()) return;
  const temporary = temporaryName(target);
  try {
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await transfer(
      url,
      (address) => ["clone", "--bare", "--template=", "--progress", "--", address, temporary],
      control,
    );
    await moveIntoPlace(temporary, target);
  } catch (cause) {
    if (cause instanceof WherefixError || control.signal?.aborted) throw cause;
    // Another process may have finished the same clone first.
    if (exists()) return;
    const { code } = cause as NodeJS.ErrnoException;
    throw new WherefixError("write-failed", `Cannot clone into ${target} (${code}). Choose another folder.`, { cause });
  } finally {
    await rm(temporary, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

/** The folder of the cache's own clone of `url`, brought up to date. */
export async function cachedClone(url: string, control: RunControl): Promise<string> {
  const folder = cachePath("clone", withoutCredentials(url));
  const place = placeAt(folder, folder);
  if (!place) {
    await cloneRepository(url, folder, control);
    return folder;
  }
  const fetch = (address: string) => [
    `--git-dir=${folder}`,
    "fetch",
    "--prune",
    "--progress",
    "--",
    address,
    ...REFSPECS,
  ];
  const offline = `Check the network, or pass ${folder} to use the last copy.`;
  // Of two processes that fetch at once, one loses the race for the refs, and then finds nothing left to do.
  await transfer(url, fetch, control, offline).catch(() => transfer(url, fetch, control, offline));
  await git(place, ["symbolic-ref", "HEAD", REMOTE_HEAD], { signal: control.signal });
  return folder;
}

/** Git is given the URL without credentials, which it stores and prints, and a rule in its environment to restore them. */
async function transfer(
  url: string,
  command: (address: string) => string[],
  { signal, onProgress }: RunControl,
  advice = "Check the URL, the network and your access.",
): Promise<void> {
  const address = withoutCredentials(url);
  const count = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const rule = {
    GIT_CONFIG_COUNT: `${count + 1}`,
    [`GIT_CONFIG_KEY_${count}`]: `url.${url}.insteadOf`,
    [`GIT_CONFIG_VALUE_${count}`]: address,
  };
  const result = await spawnGit(command(address), address === url ? {} : rule, {
    signal,
    onDiagnostics(text) {
      const counts = [...text.matchAll(/Receiving objects: +\d+% \((\d+)\/(\d+)\)/g)].at(-1);
      if (counts) onProgress?.({ stage: "Cloning", done: Number(counts[1]), total: Number(counts[2]) });
    },
  });
  if (result.status === 0) return;
  const reason = complaint(result).replace(/:\/\/[^/\s]*@/g, "://");
  throw new WherefixError("network-failed", `Cannot fetch ${address} (${reason}). ${advice}`);
}
