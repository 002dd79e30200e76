// Ranking cannot be interrupted by a timer, so the resident process does it. What is too late is left to finish there:
// what took so long was the index, which the next prompt then finds.
import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { answerEvent, readEvent } from "../../agents/hook.ts";
import { askResident, residentSetting, tellResident } from "../../resident/client.ts";
import { caller } from "../caller.ts";
import { examples } from "../help.ts";
import { note, write } from "../output.ts";
import { withLocalizer } from "../with-localizer.ts";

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
    .addOption(new Option("--forwarded").hideHelp())
    // Exit code 2, as for bad input, would block the user's prompt.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", examples("wherefix setup claude"))
    .action((flags) => (flags.forwarded ? answerForwarded() : hook(flags)));
}

/** Whatever goes wrong, the prompt goes on as it is. */
async function hook({ timeout }: { timeout?: string }): Promise<void> {
  if (process.stdin.isTTY) return note("An agent runs this, with JSON on standard input. See wherefix setup --help.");
  const deadlineMs = 1000 * (Number(timeout) || DEFAULT_SECONDS) - MARGIN_MS;
  const deadline = setTimeout(() => process.exit(0), deadlineMs - performance.now());
  const output = await answer().catch((error) => void (process.env.WHEREFIX_DEBUG && console.error(error)));
  clearTimeout(deadline);
  process.stdout.write(output ?? "", () => process.exit(0));
}

async function answer(): Promise<string | undefined> {
  const event = readEvent(await text(process.stdin));
  if (!event) return undefined;
  if (residentSetting() === false) process.env.WHEREFIX_RESIDENT_IDLE = "0";
  const input = Buffer.from(JSON.stringify(event));
  const call = { args: ["hook", "--forwarded"], terminals: { input: false }, input, outlivesClient: true };
  // Nobody waits for an index.
  if (event.prompt === undefined) return void (await tellResident(call));
  const outcome = await askResident(call);
  return outcome.type === "answered" ? outcome.printed[0]?.[1].toString() : answerEvent(event, withLocalizer);
}

async function answerForwarded(): Promise<void> {
  const event = readEvent(await text(caller().input()));
  write((event && (await answerEvent(event, withLocalizer))) ?? "");
}
