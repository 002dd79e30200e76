import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeAtomically } from "../base/write-file.ts";
import { addressIn } from "./address.ts";
import { forget, removeSocket } from "./control.ts";

/** A socket's whole path may have 103 bytes on macOS, and Node cuts a longer one short. */
const MAX_FOLDER_BYTES = 80;

/** `mkdtemp` makes a folder that only this user can enter. By default, only its owner can write to a named pipe. */
function newPath(): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\wherefix-${randomUUID()}`;
  const folder = resolve(tmpdir());
  return join(mkdtempSync(join(Buffer.byteLength(folder) > MAX_FOLDER_BYTES ? "/tmp" : folder, "wherefix-")), "socket");
}

export function isOurs(note: string): boolean {
  return addressIn(note)?.pid === process.pid;
}

/** Listens at a new address until the process ends, and writes that into `note`. */
export async function listen(note: string, onConnection: (socket: Socket) => void): Promise<void> {
  const path = newPath();
  process.on("exit", () => (isOurs(note) ? forget(note) : removeSocket(path)));
  await once(createServer(onConnection).listen(path), "listening");
  // A process that was killed could not tidy up. One that is alive ends once it is no longer in the note.
  forget(note);
  await writeAtomically(note, JSON.stringify({ pid: process.pid, path }), { private: true });
}
