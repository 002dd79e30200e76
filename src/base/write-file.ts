import { randomUUID } from "node:crypto";
import { mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { WherefixError } from "./errors.ts";

export type FileData = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Windows refuses to rename or replace what another program has open, as a virus scanner has any new file. */
const PAUSES_MS = process.platform === "win32" ? [10, 30, 100, 300, 1000] : [];

/** The name under which a file or folder is written until it is whole. */
export const temporaryName = (target: string) => `${target}.${randomUUID().slice(0, 8)}.tmp`;

/** The name that a temporary one will give way to. Any other is final already. */
export const finalName = (name: string) => name.replace(/\.[\da-f]{8}\.tmp$/, "");

export async function moveIntoPlace(temporary: string, target: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await rename(temporary, target);
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      await sleep(pause);
    }
  }
  await rename(temporary, target);
}

/**
 * Writes a file so that a reader, or the next run after a crash, finds the old content or the new and nothing between.
 * Missing folders are created. With `private`, as for everything in the cache, only this user may read them.
 */
export async function writeAtomically(
  path: string,
  data: FileData,
  options: { readonly private?: boolean } = {},
): Promise<void> {
  const target = options.private ? path : await realpath(path).catch(() => path);
  const temporary = temporaryName(target);
  try {
    const existing = options.private ? undefined : await stat(target).catch(() => undefined);
    // Renaming would replace a pipe or a device, such as /dev/stdout, instead of writing to it.
    if (existing && !existing.isFile()) return await writeFile(target, data);
    await mkdir(dirname(target), { recursive: true, mode: options.private ? 0o700 : 0o777 });
    await writeFile(temporary, data, { flag: "wx", mode: options.private ? 0o600 : (existing?.mode ?? 0o666) });
    await moveIntoPlace(temporary, target);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => {});
    if (!(cause instanceof Error && "syscall" in cause && "code" in cause)) throw cause;
    const message = `Cannot write ${path} (${cause.code}). Check the path, its permissions and the free space.`;
    throw new WherefixError("write-failed", message, { cause });
  }
}
