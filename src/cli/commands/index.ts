import type { Command } from "commander";
import { ENCODER_OPTIONS } from "../../options/options.ts";
import { count } from "../../text/count.ts";
import { printable } from "../../text/printable.ts";
import { examples } from "../help.ts";
import { print, printJson, warn } from "../output.ts";
import { withProgress } from "../progress.ts";
import { addQueryFlags, type QueryFlags, querySettings } from "../query-flags.ts";
import { addResidentFlag } from "../resident-flag.ts";
import { addSearchFlags } from "../search-flags.ts";
import { withLocalizer } from "../with-localizer.ts";

export function declare(command: Command): void {
  addQueryFlags(command, {
    only: [
      "repo",
      "rev",
      "pipeline",
      "tests",
      "history",
      "include",
      "exclude",
      ...ENCODER_OPTIONS,
      "crossEncoder",
      "keywordModel",
    ],
    // The vectors of an index do not depend on it.
    except: ["queryPrefix"],
  });
  addResidentFlag(command);
  addSearchFlags(command, "send the code to this server", "its name there (default: its origin's path, or its folder)")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix index",
        "wherefix index --repo ../shop --rev v2.3.1",
        "wherefix index --search-url http://localhost:9200 --repo ../shop --name shop",
      ),
    )
    .action(index);
}

async function index(flags: QueryFlags & { json?: boolean }): Promise<void> {
  const settings = querySettings(flags);
  const { repo, searchUrl, name } = flags;
  const published =
    searchUrl === undefined
      ? undefined
      : await withProgress(async (control) =>
          (await import("../../localize/served/operations.ts")).publishRepository({
            repo,
            searchUrl,
            name,
            ...settings,
            ...control,
          }),
        );
  const summary =
    published ?? (await withLocalizer(flags, (localizer, control) => localizer.index({ ...settings, ...control })));
  warn(summary.warnings);
  if (flags.json) return printJson(summary);

  const { files, functions, commits, commit, leftOut } = summary;
  const where = commit === null ? "" : ` at ${commit.slice(0, 7)}`;
  print(`Indexed ${count(files, "file")}, ${count(functions, "function")} and ${count(commits, "commit")}${where}.`);
  if (published) {
    const sent = `${count(published.sent.files, "file")} (${(published.sent.bytes / 2 ** 20).toFixed(1)} MB)`;
    print(`The server has it as ${printable(published.name)}. Sent ${sent}.`);
  }
  for (const [rule, amount] of Object.entries(leftOut).sort(([, a], [, b]) => b - a)) {
    if (amount > 0) print(`Left out ${count(amount, "file")}: ${printable(rule)}`);
  }
}
