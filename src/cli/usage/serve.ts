import { type Command, InvalidArgumentError } from "commander";
import { addQueryFlags } from "../query-flags.ts";
import { addSearchQueryFlags } from "../search-flags.ts";
import { examples } from "./examples.ts";

function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(text);
}

export function declareServe(command: Command): void {
  command
    .description("serve a web page and an HTTP API")
    .option("--port <n>", "port to listen on; 0 takes a free one", portNumber, 7349)
    .option("--host <address>", "address to listen on; all but loopback need WHEREFIX_TOKEN", "127.0.0.1");
  addSearchQueryFlags(addQueryFlags(command, { except: ["snippets", "reasons"] }))
    .addHelpText(
      "after",
      examples(
        "wherefix serve",
        "wherefix serve --repo ../shop --port 8080",
        "WHEREFIX_TOKEN=$(cat token.txt) wherefix serve --host 0.0.0.0",
      ),
    )
    .action(async (flags) => (await import("../commands/serve.ts")).serve(flags));
}
