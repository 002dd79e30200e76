import { printable } from "../text/printable.ts";

/** A name that the sentence itself puts in backticks or quotes, or else anything between spaces. */
const WORD = /(`[^`]+`|"[^"\s]+")([,.;:)]*)(?!\S)|\S+/g;

/** Letters and digits, with no more than a sentence's punctuation around them. */
const PLAIN_WORD = /^[("']{0,2}[\p{L}\p{N}][\p{L}\p{N}\p{M}']*[)"]{0,2}[,.;:%]?$/u;

/** Plain words that are live all the same; the second only as the first word. */
const COMMIT_ID = /[\da-f]{7}/i;
const LIST_MARKER = /^\d+[.)]$/;

/** A fence of at least `length` backticks that nothing in `text` can close. */
function fence(text: string, length: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), length));
}

export function codeSpan(text: string): string {
  const ticks = fence(text, 1);
  const gap = ticks.length > 1 ? " " : "";
  return ticks + gap + printable(text) + gap + ticks;
}

export function codeBlock(lines: readonly string[], language = ""): string[] {
  const ticks = fence(lines.join("\n"), 3);
  return [ticks + language, ...lines.map(printable), ticks];
}

/**
 * Somebody else's sentence as Markdown that does nothing. Backslashes would not do: GitHub finds mentions, issue
 * numbers and addresses after rendering, everywhere but in code. So each word that is not plain becomes code.
 */
export function inertText(text: string): string {
  return printable(text)
    .trim()
    .replace(WORD, (word, quoted: string | undefined, punctuation: string, offset: number) => {
      if (quoted !== undefined) return codeSpan(quoted.slice(1, -1)) + punctuation;
      const isLive = COMMIT_ID.test(word) || (offset === 0 && LIST_MARKER.test(word));
      if (PLAIN_WORD.test(word) && !isLive) return word;
      // The sentence's comma is no part of a name.
      return word.length > 1 && word.endsWith(",") ? `${codeSpan(word.slice(0, -1))},` : codeSpan(word);
    });
}
