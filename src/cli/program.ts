import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { refuseMistypedCommand } from "./mistyped-command.ts";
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
 * Each entry, from `usage/`, declares one command's arguments, flags and help, and imports nothing heavy: its action
 * loads the command's file from `commands/` with `await import(...)`. They stand in the order of the help.
 */
const COMMANDS: Record<string, (command: Command) => void> = {
  why: declareWhy,
  index: declareIndex,
  repos: declareRepos,
  cache: declareCache,
  serve: declareServe,
  mcp: declareMcp,
  action: declareAction,
  backtest: declareBacktest,
  eval: declareEval,
  mine: declareMine,
  tune: declareTune,
  train: declareTrain,
  windows: declareWindows,
};

/** The program, with those commands that `args` could need: declaring them all would slow every query. */
export function createProgram(args: readonly string[]): Command {
  const program = new Command("wherefix")
    .description(`${manifest.description}.`)
    .version(manifest.version)
    .enablePositionalOptions()
    .helpCommand(true)
    // With their arguments, the commands would leave the descriptions too little room to be wrapped.
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    // `main` reports each failure once, in one line.
    .configureOutput({ writeErr: () => {} })
    .hook("preSubcommand", handDownFlags)
    .hook("preAction", (_, command) => {
      if (command === program) refuseMistypedCommand(program.args[0] ?? "", ["help", ...Object.keys(COMMANDS)]);
    });
  declareLocate(program);
  const asksForHelp = args.some((word) => ["help", "--help", "-h"].includes(word));
  for (const [name, declare] of Object.entries(COMMANDS)) {
    if (asksForHelp || args.includes(name)) declare(program.command(name, { hidden: name === "action" }));
  }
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
