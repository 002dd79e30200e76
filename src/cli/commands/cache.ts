import { Argument, type Command } from "commander";
import { cacheUsage, clearCache } from "../../cache/eviction.ts";
import { stopResidents } from "../../resident/control.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";

export function declare(command: Command): void {
  command
    .addArgument(new Argument("[action]", "what to do").choices(["show", "clear"]).default("show"))
    .option("--json", "print JSON")
    .addHelpText("after", examples("wherefix cache", "wherefix cache clear", "WHEREFIX_CACHE=/tmp/c wherefix cache"))
    .action(cache);
}

async function cache(action: "show" | "clear", flags: { json?: boolean }): Promise<void> {
  const usage = await cacheUsage();
  if (action === "clear") {
    // One would keep its indexes in memory, and might write more.
    await stopResidents();
    await clearCache();
  }
  if (flags.json) return printJson({ ...usage, cleared: action === "clear" });

  const contents = `${(usage.bytes / 2 ** 20).toFixed(1)} MB for ${count(usage.repositories, "repository", "repositories")}`;
  const folder = printable(usage.folder);
  print(action === "clear" ? `Removed ${contents} from ${folder}` : `${contents} in ${folder}`);
}
