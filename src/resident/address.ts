// A resident process listens at an address that nobody could guess, and leaves a note of it in the cache. Of two that
// start at once, the later note wins and the other process ends, so there is no lock to go stale.
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { BUILD } from "../base/build.ts";
import { quietly } from "../base/errors.ts";
import { cacheFolder, RESIDENT_NOTES } from "../cache/folder.ts";

export interface Address {
  readonly pid: number;
  /** A socket in a folder of its own, or on Windows a named pipe. */
  readonly path: string;
}

/** Node, a library or a loaded model reads these once, so they cannot change with each request. */
const READ_ONCE =
  /^(?:NODE_(?!ENV$)|SSL_CERT_|LC_ALL$|LC_MESSAGES$|LANG$|TZ$|HOME$|HF_ENDPOINT$|WHEREFIX_THREADS$|(?:HTTPS?|NO)_PROXY$)/i;

/** Where the note of this process's own resident lies. Whatever a request cannot carry gets another. */
export function ownNote(): string {
  const variables = Object.entries(process.env).filter(([name]) => READ_ONCE.test(name));
  const program = [BUILD, dirname(import.meta.url), process.execPath, process.version];
  // A container or sandbox may share the cache, and see other files under the same paths.
  const mounts = quietly(() => readlinkSync("/proc/self/ns/mnt"));
  const user = [hostname(), mounts, process.getuid?.(), process.getgroups?.()];
  const { folder, naming } = RESIDENT_NOTES;
  return join(cacheFolder(), folder, naming.nameOf(JSON.stringify([program, user, variables.sort()])));
}

/** The address in a note. A request holds the environment's keys, so a socket that another user could own is none. */
export function addressIn(note: string): Address | undefined {
  return quietly(() => {
    const address: Address = JSON.parse(readFileSync(note, "utf8"));
    if (process.platform === "win32") return address;
    const folder = lstatSync(dirname(address.path));
    return folder.isDirectory() && folder.uid === process.getuid!() && (folder.mode & 0o077) === 0
      ? address
      : undefined;
  });
}

/** Anyone may take a pipe's name once its process has gone. Signal 0 only tests for a process of this user. */
export function isAlive({ pid }: Address): boolean {
  return quietly(() => process.kill(pid, 0)) ?? false;
}
