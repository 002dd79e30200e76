import { distance } from "fastest-levenshtein";
import { WherefixError } from "../base/errors.ts";
import { fileStatus } from "./report-input.ts";

const sortedLetters = (word: string) => [...word].sort().join("");

/** Fails if `word` is more likely a misspelling of one of `commands` than a report. */
export function refuseMistypedCommand(word: string, commands: readonly string[]): void {
  if (!/^[a-z]{2,12}$/i.test(word) || fileStatus(word)) return;
  const typed = word.toLowerCase();
  const meant = commands.find((command) => {
    const edits = distance(typed, command);
    const swapsTwoLetters = edits === 2 && sortedLetters(typed) === sortedLetters(command);
    return edits <= (command.length > 5 ? 2 : 1) || swapsTwoLetters;
  });
  if (meant === undefined) return;
  const advice = `Did you mean "${meant}"? To search for the word itself, pipe it in.`;
  throw new WherefixError("invalid-option", `There is no command "${word}". ${advice}`);
}
