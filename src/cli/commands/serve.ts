import { type Command, InvalidArgumentError } from "commander";
import { startServer } from "../../server/start.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { examples } from "../help.ts";
import { print, warn } from "../output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, type QueryFlags, querySettings } from "../query-flags.ts";
import { addSearchQueryFlags, sourceOf } from "../search-flags.ts";

function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(text);
}

export function declare(command: Command): void {
  command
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
    .action(serve);
}

async function serve({ host, port, ...flags }: QueryFlags & { host: string; port: number }): Promise<void> {
  const token = process.env.WHEREFIX_TOKEN?.trim() || undefined;
  const options = { host, port, token, ...sourceOf(flags), settings: querySettings(flags) };
  const { url, name, summary } = await withProgress((control) => startServer(options, control));
  warn(summary.warnings);
  print(`Serving ${printable(name)} (${count(summary.files, "file")}) at ${url}`);
}
