import { Argument, type Command } from "commander";
import { examples } from "./examples.ts";

export function declareCache(command: Command): void {
  command
    .description("show the cache's folder and size, or empty it")
    .addArgument(new Argument("[action]", "what to do").choices(["show", "clear"]).default("show"))
    .option("--json", "print JSON")
    .addHelpText("after", examples("wherefix cache", "wherefix cache clear", "WHEREFIX_CACHE=/tmp/c wherefix cache"))
    .action(async (action, flags) => (await import("../commands/cache.ts")).cache(action, flags));
}
