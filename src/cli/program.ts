import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { declare as declareLocate } from "./commands/locate.ts";
import { addMainHelp, RESEARCH } from "./help.ts";
import { refuseMistypedCommand } from "./mistyped-command.ts";
import { write } from "./output.ts";

interface Subcommand {
  /** One line of the main help. */
  readonly summary: string;
  /** Its heading there, unless it is an everyday command. */
  readonly group?: string;
  readonly hidden?: boolean;
  /** The command's file, whose `declare` adds its arguments, flags, examples and action. */
  readonly load: () => Promise<{ declare(command: Command): void }>;
}

/** In the order of the help. */
const SUBCOMMANDS: Record<string, Subcommand> = {
  why: { summary: "show where some code ranked and why, or what left it out", load: () => import("./commands/why.ts") },
  backtest: {
    summary: "measure accuracy on this repository's own last fixes",
    load: () => import("./commands/backtest.ts"),
  },
  serve: { summary: "serve a web page and an HTTP API", load: () => import("./commands/serve.ts") },
  mcp: { summary: "serve coding agents over the Model Context Protocol", load: () => import("./commands/mcp.ts") },
  setup: {
    summary: "give Claude Code, Codex or Gemini CLI the hook and skill",
    load: () => import("./commands/setup.ts"),
  },
  hook: {
    summary: "add the likeliest code to a coding agent's prompt",
    hidden: true,
    load: () => import("./commands/hook.ts"),
  },
  index: {
    summary: "index a repository now, instead of at its first query",
    load: () => import("./commands/index.ts"),
  },
  repos: {
    summary: "list the repositories on a search server, or remove one",
    load: () => import("./commands/repos.ts"),
  },
  cache: { summary: "show the cache's folder and size, or empty it", load: () => import("./commands/cache.ts") },
  resident: {
    summary: "show or stop the process that --resident leaves",
    load: () => import("./commands/resident.ts"),
  },
  action: {
    summary: "answer an issue with a comment, inside a GitHub workflow",
    hidden: true,
    load: () => import("./commands/action.ts"),
  },
  eval: {
    summary: "measure accuracy on issues whose fixes are known",
    group: RESEARCH,
    load: () => import("./commands/eval.ts"),
  },
  mine: {
    summary: "build training data from the fixes in repositories",
    group: RESEARCH,
    load: () => import("./commands/mine.ts"),
  },
  tune: {
    summary: "fit the ranker to one repository's own fixed issues",
    group: RESEARCH,
    load: () => import("./commands/tune.ts"),
  },
  train: {
    summary: "train a ranker on fixed issues of several repositories",
    group: RESEARCH,
    load: () => import("./commands/train.ts"),
  },
  windows: {
    summary: "make or score the prompts that train an LLM reranker",
    group: RESEARCH,
    load: () => import("./commands/windows.ts"),
  },
};

const HELP_WORDS = ["help", "--help", "--help-all", "-h"];

/** The program, with only those commands that `args` could need: loading the others would slow every query. */
export async function createProgram(args: readonly string[]): Promise<Command> {
  const program = new Command("wherefix")
    .enablePositionalOptions()
    .helpCommand(true)
    .exitOverride()
    // `main` reports each failure once, in one line.
    .configureOutput({ writeOut: write, writeErr: () => {} })
    .hook("preSubcommand", handDownFlags)
    .hook("preAction", (_, command) => {
      if (command === program) refuseMistypedCommand(program.args[0] ?? "", ["help", ...Object.keys(SUBCOMMANDS)]);
    });
  declareLocate(program);
  program.version(manifest.version, undefined, "print the version");

  const asksForHelp = args.some((word) => HELP_WORDS.includes(word));
  for (const [name, { summary, group, hidden, load }] of Object.entries(SUBCOMMANDS)) {
    const isNamed = args.includes(name);
    if (!isNamed && !asksForHelp) continue;
    const command = program.command(name, { hidden }).description(summary);
    if (group) command.helpGroup(group);
    if (isNamed) (await load()).declare(command);
  }
  // Last, because a subcommand copies its parent's way of printing help.
  if (asksForHelp) addMainHelp(program);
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
