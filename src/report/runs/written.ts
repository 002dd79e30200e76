import type { Report } from "../report.ts";

const FENCE = /^(?:```|~~~|\{code|\{noformat)/m;
/** Words that people use and test runners do not. */
const PERSONAL = /\b(?:I|[Mm]y|[Ww]e|[Oo]ur|Hi|Hello,|fails|failing|flaky|broken|crashes|[Ss]teps to)(?=[\s']|$)/;
/** Four words or more, above a blank line. */
const HEADLINE = /^\W{0,3}[A-Z]\S*(?: \S+){3,}\n\n/;
/** The lines with which runners open. */
const BANNER =
  /^(?:PHPUnit \d|Randomized with|Starting a Gradle|Run options|Found \d|Test run for |.*\.\.\.$|[> $+]|\[?(?:Error|Debug|Usage:|INFO|WARN))/;
const OPENING_LINES = 3;

/** Whether a person wrote the report, as an issue, or it is a failing program's output alone. */
export function isWritten({ text, parts, failures, traces }: Report): boolean {
  const printed = [...failures, ...traces.flatMap(({ frames }) => frames)];
  if (printed.length === 0) return true;
  const above = text.slice(0, Math.min(...printed.map(({ start }) => start)));
  const [first] = parts;
  if (first?.kind !== "title" && first?.kind !== "prose") return false;
  const opening = above.slice(first.start).split("\n", OPENING_LINES);
  if (FENCE.test(above) || PERSONAL.test(opening.join(" "))) return true;
  return HEADLINE.test(opening.join("\n")) && !BANNER.test(opening[0]!);
}
