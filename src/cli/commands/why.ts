import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { formatVerdict } from "../../format/verdict.ts";
import { print, printJson } from "../output.ts";
import { type QueryFlags, querySettings } from "../query-flags.ts";
import { readReport } from "../report-input.ts";
import { checkoutWith, outputScreen } from "../screen.ts";
import { withLocalizer } from "../with-localizer.ts";

export async function why(
  target: string,
  argument: string | undefined,
  flags: QueryFlags & { json?: boolean },
): Promise<void> {
  const settings = querySettings(flags);
  const { file, name, line } = splitTarget(target);
  const report = await readReport(argument);
  const snippets = settings.snippets || !flags.json;
  const { verdict, checkout } = await withLocalizer(flags, async (localizer, control) => {
    const root = flags.searchUrl === undefined ? localizer.root : undefined;
    const path = fromRoot(file, root);
    return {
      verdict: await localizer.why({ ...settings, ...control, report, path, name, line, snippets }),
      checkout: checkoutWith(root, [path]),
    };
  });
  if (flags.json) printJson(verdict);
  else print(formatVerdict(verdict, await outputScreen(checkout)));
}

/** Takes `path`, `path:name`, a hit's id (`path:name:line`), and `path:line` with or without a column or a last line. */
function splitTarget(target: string): { file: string; name?: string; line?: number } {
  // A colon before the extension is part of the path, and so is a Windows drive's.
  const colon = /(?<=\.\w{1,9}):/.exec(target)?.index ?? target.indexOf(":", 2);
  if (colon < 0 || existsSync(target)) return { file: target };
  const [place = "", line] = /:(\d+)(?:[-:]\d+)?:?$/.exec(target) ?? [];
  const name = target.slice(colon + 1, target.length - place.length).replaceAll("::", ".");
  return {
    file: target.slice(0, colon),
    name: name.replace(/^\./, "") || undefined,
    line: line ? Number(line) : undefined,
  };
}

/** Paths are printed from the current folder and stored from the root, so both are understood. */
function fromRoot(file: string, root: string | undefined): string {
  const onDisk = existsSync(file) ? join(realpathSync.native(dirname(file)), basename(file)) : undefined;
  const inside = onDisk && root && relative(realpathSync.native(root), onDisk);
  const path = inside && !inside.startsWith(`..${sep}`) && !isAbsolute(inside) ? inside : file;
  return posix.normalize(path.replaceAll(sep, "/"));
}
