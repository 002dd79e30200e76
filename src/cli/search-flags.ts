import type { Command } from "commander";
import type { Source } from "../localize/source.ts";
import { GROUPS, optionIn } from "./help.ts";

/** Gives `command` the flag of a search server and, with a `nameHelp`, that of a repository's name there. */
export function addSearchFlags(command: Command, urlHelp: string, nameHelp?: string): Command {
  const option = optionIn(GROUPS.search);
  command.addOption(option("--search-url <url>", urlHelp));
  return nameHelp ? command.addOption(option("--name <name>", nameHelp)) : command;
}

/** The flags of a command that asks a search server. */
export function addSearchQueryFlags(command: Command): Command {
  return addSearchFlags(command, "ask this server, which needs no clone", "one repository there (default: all)");
}

export const sourceOf = ({ repo, searchUrl, name }: Source): Source => ({ repo, searchUrl, name });
