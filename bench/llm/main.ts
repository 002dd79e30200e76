// Measures what language models and coding agents get. bench/README.md has the commands.
import { Command } from "commander";
import { positiveInteger } from "../../src/cli/query-flags.ts";
import { askRound } from "./ask.ts";
import { measureContext } from "./context.ts";
import { fit } from "./fit.ts";
import { measureHook } from "./hook.ts";
import { startRelay } from "./relay.ts";

const program = new Command("npm run bench:llm --");

const onIssues = (name: string, description: string) =>
  program
    .command(name)
    .description(description)
    .argument("<data>", "a JSON Lines data set with patches")
    .option("--repos <dir>", "a folder of clones")
    .option("--sample <n>", "take n issues at random", positiveInteger)
    .option("--pipeline <name>", "the first ranking", "fast");

onIssues("context", "how often an edited line is in the context")
  .option("--max-tokens <n>", "its size", positiveInteger)
  .action((data, { repos, sample, ...options }) => measureContext({ data, repos, sample }, options));

onIssues("ask", "one round of prompts for a model that answers through files; at the end, the figures")
  .requiredOption("--out <dir>", "the run's folder")
  .option("--alone", "the control: show the model only the report", false)
  .option("--llm <model>", "call this model instead")
  .action((data, { repos, sample, pipeline, ...round }) => askRound({ data, repos, sample }, { pipeline }, round));

program
  .command("hook <prompts> [checkout...]")
  .description("how often the hook speaks on prompts that are no report")
  .action(measureHook);

program.command("fit <run...>").description("fit models/opinions.json to the replies of some runs").action(fit);

program
  .command("relay <dir>")
  .description("serve --llm-url, through a file for each prompt and reply")
  .option("--port <n>", "on loopback (default: any)", positiveInteger)
  .option("--wait <seconds>", "for each reply", positiveInteger, 290)
  .action(async (folder, { port, wait }) => console.log((await startRelay(folder, { port, waitSeconds: wait })).url));

await program.parseAsync();
