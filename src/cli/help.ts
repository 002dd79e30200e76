import { type Command, type Help, Option } from "commander";
import { groupBy } from "../base/memo.ts";

export const RESEARCH = "Research commands:";

/** The headings of the options that few users need. `--help` gives each group one line, and `--help-all` the rest. */
export const GROUPS = {
  runs: "Failing runs:",
  rare: "Fine control:",
  search: "Search server:",
  llm: "LLM reranking:",
  encoder: "Encoders:",
  iqloc: "Research (iqloc):",
};

/** Makes options that stand under one of `GROUPS`. */
export function optionIn(group: string): (flags: string, description: string) => Option {
  return (flags, description) => new Option(flags, description).helpGroup(group);
}

/** The closing section of a command's help: `command.addHelpText("after", examples(...))`. */
export function examples(...lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

const INTRODUCTION = `Usage: wherefix [options] [report]
       wherefix <command> [options]

Ranks the code that a bug report, feature request or failing log asks you to
change. The report is a file, piped input, a GitHub issue's URL or quoted text.
${examples(
  "wherefix issue.md",
  'wherefix "Totals are wrong when a discount is missing" --repo ../shop',
  "pytest 2>&1 | wherefix --top 3",
)}`;

const EXIT_CODES = "Exit code: 0 ranked, 2 bad input, 1 any other failure.";

/** The width of the column of names in `--help`. */
const NAME_COLUMNS = 18;
const LINE_COLUMNS = 80;

/** Gives the program a `--help` that fits one screen, and a `--help-all`. */
export function addMainHelp(program: Command): void {
  program
    .configureHelp({ formatHelp: briefHelp })
    .addOption(new Option("--help-all").hideHelp())
    .on("option:help-all", () => program.configureHelp({ formatHelp: fullHelp }).help());
}

function briefHelp(program: Command, help: Help): string {
  const row = (name: string, text: string) => help.formatItem(name, NAME_COLUMNS, text, help);
  const everyday = program.options.filter((option) => !option.helpGroupHeading && !option.hidden);
  const groups = [...optionGroups(program)].map(([heading, options]) => row(heading.slice(0, -1), flagNames(options)));
  return page([
    INTRODUCTION,
    section("Commands:", commandRows(program, help, "")),
    section(
      "Options:",
      everyday.map((option) => row(option.flags, choicesOf(option) ?? help.optionDescription(option))),
    ),
    section(RESEARCH, commandRows(program, help, RESEARCH)),
    section("More options, which --help-all describes:", groups),
  ]);
}

function fullHelp(program: Command, help: Help): string {
  const width = help.longestOptionTermLength(program, help);
  const row = (option: Option) => help.formatItem(option.flags, width, help.optionDescription(option), help);
  const everyday = help.visibleOptions(program).filter((option) => !option.helpGroupHeading);
  return page([
    INTRODUCTION,
    section("Commands:", commandRows(program, help, "")),
    section("Options:", everyday.map(row)),
    section(RESEARCH, commandRows(program, help, RESEARCH)),
    ...[...optionGroups(program)].map(([heading, options]) => section(heading, options.map(row))),
    EXIT_CODES,
  ]);
}

const section = (heading: string, rows: readonly string[]) => [heading, ...rows].join("\n");
const page = (sections: readonly string[]) => `${sections.join("\n\n")}\n`;

function commandRows(program: Command, help: Help, group: string): string[] {
  return help
    .visibleCommands(program)
    .filter((command) => command.name() !== "help" && command.helpGroup() === group)
    .map((command) => help.formatItem(command.name(), NAME_COLUMNS, command.description(), help));
}

function optionGroups({ options }: Command): Map<string, Option[]> {
  const order: string[] = Object.values(GROUPS);
  const place = (option: Option) => order.indexOf(option.helpGroupHeading ?? "");
  const grouped = options.filter((option) => option.helpGroupHeading).sort((a, b) => place(a) - place(b));
  return groupBy(grouped, (option) => option.helpGroupHeading!);
}

function choicesOf({ argChoices, defaultValue }: Option): string | undefined {
  return argChoices?.map((choice) => (choice === defaultValue ? `${choice} (default)` : choice)).join(", ");
}

/** As many as one line holds. */
function flagNames(options: readonly Option[]): string {
  const names = options.map(({ long }) => long).join(" ");
  const room = LINE_COLUMNS - NAME_COLUMNS - "    ".length;
  return names.length <= room ? names : `${names.slice(0, names.lastIndexOf(" ", room - " ...".length))} ...`;
}
