import { type Command, Option } from "commander";
import { WherefixError } from "../../base/errors.ts";
import { formatTerminal } from "../../format/terminal.ts";
import type { Result } from "../../localize/result.ts";
import { DEFAULT_MAX_TOKENS } from "../../options/budget.ts";
import { toJson } from "../../text/printable.ts";
import { GROUPS, optionIn } from "../help.ts";
import { note, print, warn } from "../output.ts";
import { addQueryFlags, positiveInteger, type QueryFlags, querySettings } from "../query-flags.ts";
import { addReportFlags, type ReportFlags, readReport } from "../report-input.ts";
import { addResidentFlag } from "../resident-flag.ts";
import { addRunFlags } from "../run-flags.ts";
import { checkoutAt, outputScreen } from "../screen.ts";
import { addSearchQueryFlags } from "../search-flags.ts";
import { withLocalizer } from "../with-localizer.ts";

const FORMATS = ["text", "json", "markdown", "sarif", "quickfix", "context"] as const;

type Format = (typeof FORMATS)[number];

/** A first place with less than this chance is a weak lead. */
const UNSURE = 0.2;

interface Flags extends QueryFlags, ReportFlags {
  readonly format: Format;
  readonly json?: boolean;
  readonly batch?: boolean;
  readonly maxTokens?: number;
}

/** The main command, which has no name. */
export function declare(program: Command): void {
  // Variadic only so that stray words get a better message than commander's.
  program.argument("[report...]");
  addSearchQueryFlags(addRunFlags(addReportFlags(addResidentFlag(addQueryFlags(program)))))
    .addOption(new Option("--format <name>", "how to print the result").choices(FORMATS).default("text"))
    .addOption(
      optionIn(GROUPS.rare)(
        "--max-tokens <n>",
        `the size of --format context (default: ${DEFAULT_MAX_TOKENS})`,
      ).argParser(positiveInteger),
    )
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .addOption(new Option("--batch", "read reports, and print results, as JSON Lines").conflicts("format"))
    .action((words, flags) => locate(words, flags, program));
}

async function locate(words: readonly string[], flags: Flags, program: Command): Promise<void> {
  const argument = soleArgument(words);
  const settings = querySettings(flags);
  if (flags.maxTokens !== undefined && flags.format !== "context") {
    throw new WherefixError("invalid-option", "--max-tokens needs --format context. Give both.");
  }
  if (flags.batch) return (await import("../batch.ts")).batch(argument, flags, settings);

  const report = await readReport(argument, flags);
  const format = flags.json ? "json" : flags.format;
  const isDefaultTop = program.getOptionValueSource("top") === "default";
  if (format === "context") {
    const request = { ...settings, report, top: isDefaultTop ? undefined : settings.top, maxTokens: flags.maxTokens };
    const context = await withLocalizer(flags, (localizer, control) => localizer.context({ ...request, ...control }));
    print(context.text);
    return warn(context.warnings);
  }
  const snippets = settings.snippets || format === "text" || format === "markdown";
  const { result, root } = await withLocalizer(flags, async (localizer, control) => ({
    result: await localizer.localize({ ...settings, ...control, report, snippets }),
    root: flags.searchUrl === undefined ? localizer.root : undefined,
  }));
  const text = await render(result, format, root, isDefaultTop);
  if (text !== "") print(text);
  warn(result.warnings);
  if (format === "text" && isUnsure(result)) note("No place stands out. --pipeline deep also compares meaning.");
}

function isUnsure({ pipeline, places: [first] }: Result): boolean {
  return pipeline === "fast" && (first?.confidence ?? 1) < UNSURE;
}

function soleArgument(words: readonly string[]): string | undefined {
  if (words.length <= 1) return words[0];
  const advice = "Put the text in quotes, or use --batch for many reports.";
  throw new WherefixError("invalid-option", `Expected one report, but got ${words.length} arguments. ${advice}`);
}

async function render(result: Result, format: Format, root: string | undefined, brief: boolean): Promise<string> {
  if (format === "json") return toJson(result, 2);
  if (format === "markdown") return (await import("../../format/markdown.ts")).formatMarkdown(result);
  if (format === "sarif") return (await import("../../format/sarif.ts")).formatSarif(result);

  const checkout = checkoutAt(root);
  if (format === "quickfix") return (await import("../../format/quickfix.ts")).formatQuickfix(result, checkout);
  return formatTerminal(result, await outputScreen(checkout), { brief });
}
