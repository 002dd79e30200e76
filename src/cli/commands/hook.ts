import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { answerEvent, readEvent } from "../../agents/hook.ts";
import { answerByWorker, withNote } from "../../agents/worker.ts";
import { examples } from "../help.ts";
import { optimizingLess } from "../optimizer.ts";
import { note } from "../output.ts";

const DEFAULT_SECONDS = 1;
/** For Node to start before its clock does, and for this process to end. */
const MARGIN_MS = 120;

export function declare(command: Command): void {
  command
    .addOption(
      new Option("--timeout <seconds>", `delay a prompt no longer (default: ${DEFAULT_SECONDS})`).env(
        "WHEREFIX_HOOK_TIMEOUT",
      ),
    )
    .addOption(new Option("--worker").hideHelp())
    // Exit code 2, as for bad input, would block the user's prompt.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", examples("wherefix setup claude"))
    .action(hook);
}

/** Whatever goes wrong, the prompt goes on as it is. */
async function hook({ timeout, worker }: { timeout?: string; worker?: boolean }): Promise<void> {
  if (process.stdin.isTTY) return note("An agent runs this, with JSON on standard input. See wherefix setup --help.");
  const deadlineMs = 1000 * (Number(timeout) || DEFAULT_SECONDS) - MARGIN_MS;
  const deadline = worker ? undefined : setTimeout(() => process.exit(0), deadlineMs - performance.now());
  const output = await answer(worker).catch((error) => void (process.env.WHEREFIX_DEBUG && console.error(error)));
  clearTimeout(deadline);
  process.stdout.write(output ?? "", () => process.exit(0));
}

async function answer(isWorker: boolean | undefined): Promise<string | undefined> {
  const event = readEvent(await text(process.stdin));
  if (!event) return undefined;
  if (isWorker) return withNote(event.cwd, () => optimizingLess(() => answerEvent(event)));
  return answerByWorker(event, [process.argv[1]!, "hook", "--worker"]);
}
