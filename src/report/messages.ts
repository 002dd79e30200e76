import type { Span } from "../text/span.ts";
import { type Line, matches } from "./lines.ts";
import { anyOf } from "./rewrite.ts";

/** What stands before an error's own words. */
const LABEL = anyOf(
  [
    /(?:Error|Exception|Warning|Failure|Fault|Exit|Interrupt)(?: \[\w+\]| \(0x\w+\))?: +/,
    /\b(?:error|warning|panic|fatal|ERROR|FATAL|WARN(?:ING)?|SEVERE|CRITICAL)(?:\[\w+\]| [A-Z]+\d+)?(?::|\]) +/,
    /^\*\* \([\w.]+\) |^\*\* exception \w+: |^E\d{2,4}: |^Error in \S.* : |^\S+: line \d+: |Fatal error: /,
    /^E {3,}(?=[^\s+])|panicked at '|:in [`'][^']+': |^[\w.]+\.[A-Z]\w+: |^\S+\.\w+:\d+(?::\d+)?: (?=.)|\b(?:msg|message|err|error)"?[=:] ?"/,
  ],
  "g",
);
const TRAILER =
  /', \S+\.rs:\d.*$| in \S+\.php(?::| on line )\d+$| \([A-Z][\w:]+\)$| \[recovered\]$|(?<=^[^`]*)`+\.?$|\*\*$/;
const QUOTED = /"[^"]+"|`[^`]+`|(?<!\w)'[^']+'(?!\w)|「[^「」]+」/g;
const WORDS = /\p{L}{2}[:,]? \S+ .*\p{L}{2}|[\u3040-\u9fff]{4}/u;
const LISTING =
  /^(?:-*> ?)?\d+ |^[$#|^~]|Traceback \(|^E +\+|^PS \S+>|^FAILED |^During handling|^The above exception|^[=_-]{3}|^\.\.\. \d|^goroutine \d/;
const MAX_MESSAGES = 40;

/** Errors first, then quotations and other output, each wording once. */
export function readMessages(lines: readonly Line[], text: string, sources: ReadonlySet<string | undefined>): Span[] {
  const errors: Span[] = [];
  const others: Span[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.kind === "noise" || sources.has(line.text)) continue;
    const label = line.kind === "code" && !/^#|^\/\//.test(line.text) ? undefined : matches(line.text, LABEL).at(-1);
    if (label) {
      const from = label.index + label[0].length;
      const rest = line.text.slice(from);
      const words = label[0].endsWith('"') ? rest.split(/(?<!\\)"/, 1)[0]! : rest.replace(TRAILER, "");
      if (/\p{L}{2}/u.test(words)) errors.push({ start: line.start + from, end: line.start + from + words.length });
    } else if (/panicked at .*:$/.test(lines[index - 1]?.text ?? "")) {
      errors.push({ start: line.start, end: line.end });
    } else if (line.kind === "log") {
      if (!line.located && WORDS.test(line.text) && !LISTING.test(line.text)) {
        others.push({ start: line.start, end: line.end });
      }
    } else if (line.kind !== "code") {
      for (const { 0: quotation, index: at } of matches(line.text, QUOTED)) {
        if (WORDS.test(quotation))
          others.push({ start: line.start + at + 1, end: line.start + at + quotation.length - 1 });
      }
    }
  }
  const byWording = new Map<string, Span>();
  for (const span of [...errors, ...others]) {
    const wording = text.slice(span.start, span.end).replace(/\d+/g, "0");
    if (byWording.size < MAX_MESSAGES && !byWording.has(wording)) byWording.set(wording, span);
  }
  return [...byWording.values()];
}
