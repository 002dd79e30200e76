import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { declareAction } from "./usage/action.ts";
import { declareBacktest } from "./usage/backtest.ts";
import { declareCache } from "./usage/cache.ts";
import { declareEval } from "./usage/eval.ts";
import { declareIndex } from "./usage/index.ts";
import { declareLocate } from "./usage/locate.ts";
import { declareMcp } from "./usage/mcp.ts";
import { declareMine } from "./usage/mine.ts";
import { declareRepos } from "./usage/repos.ts";
import { declareServe } from "./usage/serve.ts";
import { declareTrain, declareTune } from "./usage/train.ts";
import { declareWhy } from "./usage/why.ts";
import { declareWindows } from "./usage/windows.ts";

/**
 * Each entry, from `usage/`, declares one command's arguments, flags and help. Every start runs them all, so an entry
 * imports nothing heavy: its action loads the command's file from `commands/` with `await import(...)`.
 */
const COMMANDS: readonly ((program: Command) => void)[] = [
  // In the order of the help.
  declareLocate,
  declareWhy,
  declareIndex,
  declareRepos,
  declareCache,
  declareServe,
  declareMcp,
  declareAction,
  declareBacktest,
  declareEval,
  declareMine,
  declareTune,
  declareTrain,
  declareWindows,
];

export function createProgram(): Command {
  const program = new Command("wherefix")
    .description(`${manifest.description}.`)
    .version(manifest.version)
    .enablePositionalOptions()
    .helpCommand(true)
    .exitOverride()
    // `main` reports each failure once, in one line.
    .configureOutput({ writeErr: () => {} })
    .hook("preSubcommand", handDownFlags);
  for (const declare of COMMANDS) declare(program);
  return program;
}

/** Makes `wherefix --repo DIR index` mean `wherefix index --repo DIR`, where the flag would otherwise be dropped. */
function handDownFlags(program: Command, command: Command): void {
  for (const option of program.options) {
    const name = option.attributeName();
    if (program.getOptionValueSource(name) !== "cli") continue;
    if (!command.options.some(({ long }) => long === option.long)) {
      program.error(`wherefix ${command.name()} has no option ${option.long}`);
    }
    command.setOptionValueWithSource(name, program.getOptionValue(name), "cli");
  }
}
