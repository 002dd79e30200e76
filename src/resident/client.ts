// Every run with --resident waits for this file and its imports to load, so they use little of Node and no library.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { dirname } from "node:path";
import { addressIn, isAlive, ownNote } from "./address.ts";
import { Channel } from "./channel.ts";
import type { CommandOutcome, Message, Request, ServerMessage } from "./protocol.ts";

/** A process that has not turned to a request by then is deep in another, or suspended. A new one takes its place. */
export const PATIENCE_MS = 2000;

type Connection = Channel<Message, ServerMessage>;
type Call = Omit<Request, "cwd" | "env">;

/** What `WHEREFIX_RESIDENT` says, if it is set. */
export function residentSetting(): boolean | undefined {
  const value = process.env.WHEREFIX_RESIDENT?.trim();
  return value ? !/^(?:0|off|no|false)$/i.test(value) : undefined;
}

export function connectTo(note: string): Connection | undefined {
  const address = addressIn(note);
  const socket = address && isAlive(address) ? connect(address.path) : undefined;
  return socket && new Channel(socket, socket);
}

/** Its first request comes through its standard streams, so nobody has to wait for it to listen. */
function start(note: string): Connection {
  const program = createRequire(import.meta.url).resolve("#workers/command/resident.cjs");
  const child = spawn(process.execPath, [program, note], {
    cwd: dirname(process.execPath),
    // Whoever reads our streams waits for all that hold them.
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
    windowsHide: true,
  });
  child.on("error", () => {}).unref();
  return new Channel(child.stdout, child.stdin);
}

/** Has the running process, or else a new one, take part in `exchange`. Gives nothing if neither does. */
async function withResident<T>(
  call: Call,
  exchange: (connection: Connection, message: Message, isNew: boolean) => Promise<T | undefined>,
): Promise<T | undefined> {
  try {
    const message: Message = { type: "run", ...call, cwd: process.cwd(), env: { ...process.env } };
    const note = ownNote();
    const running = connectTo(note);
    return (running && (await exchange(running, message, false))) || (await exchange(start(note), message, true));
  } catch {
    return undefined;
  }
}

/** Runs a command line in the resident process, as if it ran here. This never fails; it is declined. */
export async function askResident(call: Call, onProgress?: (text: string) => void): Promise<CommandOutcome> {
  const outcome = await withResident(call, (connection, message, isNew) =>
    new Promise<CommandOutcome | undefined>((resolve) => {
      const patience = isNew ? undefined : setTimeout(() => connection.close(), PATIENCE_MS);
      const onReply = (reply?: ServerMessage) => {
        clearTimeout(patience);
        if (reply?.type === "progress") onProgress?.(reply.text);
        else if (reply?.type !== "started" && reply?.type !== "status") resolve(reply);
      };
      connection.listen(onReply, () => onReply());
      void connection.send(message);
    }).finally(() => connection.close()),
  );
  return outcome ?? { type: "declined" };
}

/** Leaves a command line with the resident process, and does not wait for it. */
export async function tellResident(call: Call): Promise<void> {
  await withResident(call, (connection, message) => connection.send(message).finally(() => connection.close()));
}
