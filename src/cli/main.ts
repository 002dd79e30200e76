// The command line: it reads arguments, calls the library and prints. `commands/` has one file for each command.
import { CommanderError } from "commander";
import { WherefixError } from "../base/errors.ts";
import { actingFor, type Caller } from "./caller.ts";
import { describeFailure } from "./failure.ts";
import { optionsIn } from "./forward.ts";
import { note, printJson } from "./output.ts";
import { createProgram } from "./program.ts";

/**
 * Runs one command line and sets the exit code. Ctrl-C keeps its default, which is silent and needs no turn of the
 * event loop; that is safe because files are written under another name and then renamed. Returns whether it ranked
 * a report, as opposed to running a subcommand, printing help or failing.
 */
export async function main(args: readonly string[], caller: Caller): Promise<boolean> {
  try {
    const program = await createProgram(args);
    await actingFor(caller, () => program.parseAsync(args, { from: "user" }));
    return !program.commands.some((command) => command.name() === program.args[0]);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return false;
    const { code, message, exitCode } = describeFailure(error instanceof CommanderError ? usageError(error) : error);
    if (asksForJson(args)) printJson({ error: { code, message } });
    note(message);
    if (process.env.WHEREFIX_DEBUG) console.error(error);
    process.exitCode = exitCode;
    return false;
  }
}

function usageError({ code, message }: CommanderError): WherefixError {
  const cause = code === "commander.help" ? "no such command" : message.replace(/^error: /, "");
  const [first = "", ...rest] = cause.split("\n");
  const sentence = first.charAt(0).toUpperCase() + first.slice(1).replace(/\.?$/, ".");
  const isText = code === "commander.unknownOption" && /'-\S* /.test(first);
  const advice = isText ? "Put -- before a report that starts with a dash." : "See wherefix --help.";
  return new WherefixError("invalid-option", [sentence, ...rest, advice].join(" "));
}

/** Read from the raw words, because it must hold for a command line that does not parse. */
function asksForJson(args: readonly string[]): boolean {
  const options = optionsIn(args);
  return options.some(
    (word, at) => word === "--json" || word === "--format=json" || (word === "--format" && options[at + 1] === "json"),
  );
}
