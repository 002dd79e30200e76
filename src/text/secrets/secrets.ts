// Secrets are crossed out where text comes in: in a file, a commit's message and a report. So none is ever in the index,
// and no way out of the program has to think of them.
import type { Span } from "../span.ts";
import { formattedSecrets } from "./formats.ts";
import { type AssignmentSyntax, namedSecrets } from "./named.ts";

/** White space stays, and so do the escapes that a string needs to end where it did. */
const CROSSED = /\\[nrt"'\\]|(\S)/g;

/** A text with its secrets crossed out letter for letter, so that offsets and line numbers hold. */
export function withoutSecrets(text: string, syntax: AssignmentSyntax = "prose"): string {
  const secrets: Span[] = [...formattedSecrets(text), ...namedSecrets(text, syntax)];
  let [result, copied] = ["", 0];
  for (const { start, end } of secrets.sort((a, b) => a.start - b.start)) {
    if (end <= copied) continue;
    const from = Math.max(start, copied);
    result +=
      text.slice(copied, from) + text.slice(from, end).replace(CROSSED, (found, letter) => (letter ? "X" : found));
    copied = end;
  }
  return result + text.slice(copied);
}
