// The resident process's program. It runs each request through the same commands as a plain run.
import { Readable, Writable } from "node:stream";
import { CommanderError } from "commander";
import { WherefixError } from "../base/errors.ts";
import { requireServer } from "../localize/source.ts";
import type { CommandOutcome, Printed, Request } from "../resident/protocol.ts";
import { type CommandTurn, Resident } from "../resident/server.ts";
import { actingFor, type Caller } from "./caller.ts";
import { createProgram } from "./program.ts";
import { suitsResident } from "./resident-flag.ts";

/** Ends a command early, with something other than its answer. */
class Interruption extends Error {
  readonly outcome: CommandOutcome;

  constructor(type: "needs-input" | "declined") {
    super(type);
    this.outcome = { type };
  }
}

function clientOf({ terminals, input }: Request, turn: CommandTurn, printed: Printed[]): Caller {
  const progress = new Writable({
    write(chunk, _encoding, done) {
      turn.showProgress(String(chunk));
      done();
    },
  });
  return {
    terminals: () => terminals,
    input() {
      if (input === undefined) throw new Interruption("needs-input");
      return Readable.from([input]);
    },
    write: (stream, text) => printed.push([stream, Buffer.from(text)]),
    progress: () => Object.assign(progress, { isTTY: terminals.errors !== undefined, ...terminals.errors }),
    lend(source, { onProgress }, work) {
      requireServer(source);
      const control = { onProgress, signal: turn.signal };
      return turn.repositories.lend(source.repo, control, (localizer) => work(localizer, control));
    },
  };
}

async function runCommand(args: readonly string[]): Promise<void> {
  const program = await createProgram(args);
  program.hook("preAction", (_, command) => {
    if (!suitsResident(command)) throw new Interruption("declined");
  });
  await program.parseAsync(args, { from: "user" });
}

async function run(request: Request, turn: CommandTurn): Promise<CommandOutcome> {
  const printed: Printed[] = [];
  try {
    await actingFor(clientOf(request, turn, printed), () => runCommand(request.args));
    return { type: "answered", printed };
  } catch (error) {
    if (error instanceof Interruption) return error.outcome;
    const isExpected = error instanceof CommanderError || (error instanceof WherefixError && error.code !== "internal");
    if (isExpected || turn.signal.aborted) return { type: "declined" };
    throw error;
  }
}

new Resident(process.argv[2]!, run).start();
