import type { Command } from "commander";
import { withoutSecrets } from "../text/secrets/secrets.ts";
import { shellWord } from "../text/shell-word.ts";

/** A subcommand with the options that it was given, `except` some, as a user would type it again. A URL may hold a password. */
export function retyped(command: Command, except: readonly string[]): string {
  const words = command.options.flatMap((option) => {
    const name = option.attributeName();
    if (except.includes(name) || command.getOptionValueSource(name) !== "cli") return [];
    if (!option.required) return option.long!;
    return [command.getOptionValue(name)].flat().flatMap((value) => [option.long!, shellWord(String(value))]);
  });
  return withoutSecrets(["wherefix", command.name(), ...words].join(" "));
}
