import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import type { Command } from "commander";
import { formatVerdict } from "../../format/verdict.ts";
import { asListed } from "../../repository/spelling.ts";
import { parseTarget, type Target } from "../../text/target.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";
import { addQueryFlags, type QueryFlags, querySettings } from "../query-flags.ts";
import { addReportFlags, type ReportFlags, readReport } from "../report-input.ts";
import { addResidentFlag } from "../resident-flag.ts";
import { addRunFlags } from "../run-flags.ts";
import { checkoutAt, outputScreen } from "../screen.ts";
import { addSearchFlags } from "../search-flags.ts";
import { withLocalizer } from "../with-localizer.ts";

export function declare(command: Command): void {
  command
    .argument("<path[:name|:line]>", "a file, or a function, class or other place in it")
    .argument("[report]", "as for the main command");
  addRunFlags(addReportFlags(addResidentFlag(addQueryFlags(command, { except: ["top"] }))));
  addSearchFlags(command, "ask this server, which needs no clone", "the repository there")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "wherefix why src/rates.py issue.md",
        "wherefix why rates.py:RateTable.band issue.md",
        "wherefix why theme.css:12 issue.md",
      ),
    )
    .action(why);
}

async function why(
  target: string,
  argument: string | undefined,
  flags: QueryFlags & ReportFlags & { json?: boolean },
): Promise<void> {
  const settings = querySettings(flags);
  const { path: file, name, line }: Target = existsSync(target) ? { path: target } : parseTarget(target);
  const report = await readReport(argument, flags);
  const snippets = settings.snippets || !flags.json;
  const { verdict, checkout } = await withLocalizer(flags, async (localizer, control) => {
    const root = flags.searchUrl === undefined ? localizer.root : undefined;
    const path = fromRoot(file, root, flags.repo);
    return {
      verdict: await localizer.why({ ...settings, ...control, report, path, name, line, snippets }),
      checkout: checkoutAt(root),
    };
  });
  if (flags.json) printJson(verdict);
  else print(formatVerdict(verdict, await outputScreen(checkout)));
}

/** Paths are printed from the current folder and stored from the root. Both are understood, and so is one from `repo`. */
function fromRoot(file: string, root: string | undefined, repo = "."): string {
  const within = (onDisk: string) => {
    if (root === undefined || !existsSync(onDisk)) return undefined;
    const way = relative(realpathSync.native(root), asStored(onDisk));
    return way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way;
  };
  return posix.normalize(asListed(within(file) || within(join(repo, file)) || file));
}

/** In the case that the disk has, which Windows and macOS do not ask for. A link stands for itself. */
function asStored(path: string): string {
  if (!lstatSync(path).isSymbolicLink()) return realpathSync.native(path);
  return join(realpathSync.native(dirname(path)), basename(path));
}
