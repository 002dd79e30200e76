// The resident processes of a cache, as `wherefix resident` shows and stops them.
import { rmdirSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { quietly } from "../base/errors.ts";
import { entriesOf } from "../cache/layout.ts";
import { addressIn } from "./address.ts";
import { connectTo, PATIENCE_MS } from "./client.ts";
import type { Message, Status } from "./protocol.ts";

export function removeSocket(path: string): void {
  if (process.platform === "win32") return;
  quietly(() => unlinkSync(path));
  quietly(() => rmdirSync(dirname(path)));
}

/** Removes a note and its socket. A process that is still there sees that, and ends. */
export function forget(note: string): void {
  const address = addressIn(note);
  if (address) removeSocket(address.path);
  quietly(() => unlinkSync(note));
}

/** Each process replies with its status. One that is told to stop has gone when this resolves, unless it is suspended. */
async function tellAll(message: Message): Promise<Status[]> {
  const tell = (note: string) =>
    new Promise<Status[]>((resolve) => {
      const connection = connectTo(note);
      if (!connection) return resolve([]);
      const statuses: Status[] = [];
      setTimeout(() => connection.close(), PATIENCE_MS).unref();
      connection.listen(
        (reply) => reply.type === "status" && statuses.push(reply.status),
        () => resolve(statuses),
      );
      void connection.send(message);
    });
  return (await Promise.all(entriesOf("resident").map(tell))).flat();
}

export const residentStatuses = () => tellAll({ type: "status" });

export async function stopResidents(): Promise<Status[]> {
  const stopped = await tellAll({ type: "stop" });
  for (const note of entriesOf("resident")) forget(note);
  return stopped;
}
