import { printable } from "../../format/printable.ts";
import { startServer } from "../../server/start.ts";
import { count } from "../../text/count.ts";
import { print, warn } from "../output.ts";
import { withProgress } from "../progress.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";
import { sourceOf } from "../search-flags.ts";

export async function serve({ host, port, ...flags }: QueryFlags & { host: string; port: number }): Promise<void> {
  const token = process.env.WHEREFIX_TOKEN?.trim() || undefined;
  const options = { host, port, token, ...sourceOf(flags), settings: querySettings(flags) };
  const { url, name, summary } = await withProgress((control) => startServer(options, control));
  warn(summary.warnings);
  print(`Serving ${printable(name)} (${count(summary.files, "file")}) at ${url}`);
}
