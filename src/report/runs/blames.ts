// The commit or pull request that a reporter holds responsible. One that is only mentioned may well be the fix.
import type { Span } from "../../text/span.ts";
import { MAX_SEARCHED_CHARS } from "../focus.ts";
import type { Report } from "../report.ts";
import { anyOf } from "../rewrite.ts";

export interface Blame extends Span {
  readonly commit?: string;
  readonly pullRequest?: number;
  /** The repository that a link to a pull request names. */
  readonly product?: string;
}

const REFERENCE = anyOf(
  [
    /(?<![\w#&-]|\/(?:blob|tree)\/)(?=[a-f]*\d)(?=\d*[a-f])(?<commit>[\da-f]{7,40})(?![\w-])/,
    /(?:(?<![\w/])[#!]|\/(?<product>[\w.-]{1,100})\/(?:pull|-\/merge_requests)\/)(?<number>\d{1,7})\b/,
  ],
  "g",
);
const BLAMING = anyOf(
  [
    /\bbisect|\bculprit|\bregress\w* (?:\w+ )?(?:from|in|by|since|of|after)\b|\bfirst bad commit/,
    /\b(?:introduced|caused|broken|broke|started|began) (?:\w+ )?(?:in|by|with|at|after)\b/,
    /\b(?:since|due to|because of) (?:commit|PR|pull|http|#|`|[\da-f]{7})/,
  ],
  "i",
);
const BLAMING_AFTER = /^\S* (?:\w+ ){0,3}(?:broke|breaks|introduced|caused|causes|is the (?:culprit|cause))\b/i;
/** As `git bisect` prints it. */
const BISECTED = " is the first bad commit";
/** How many characters on each side of a reference can belong to its sentence. */
const CONTEXT = 160;
const MAX_BLAMES = 3;

export function blames({ text, parts }: Report): Blame[] {
  const found: Blame[] = [];
  for (const { 0: whole, groups, index: start } of text.slice(0, MAX_SEARCHED_CHARS).matchAll(REFERENCE)) {
    const end = start + whole.length;
    const sentences = text.slice(Math.max(0, start - CONTEXT), end).split(/[.!?]\s|\n\n/);
    const rest = text.slice(end, end + CONTEXT);
    const { commit, product, number } = groups!;
    const blame = { start, end, commit, product, pullRequest: Number(number) || undefined };
    if (rest.startsWith(BISECTED)) return [blame];
    if (!BLAMING.test(sentences.at(-1)!) && !BLAMING_AFTER.test(rest)) continue;
    // Links are noise, and still the reporter's.
    const kind = parts.findLast((part) => part.start <= start)?.kind;
    if (kind !== "code" && kind !== "log" && found.length < MAX_BLAMES) found.push(blame);
  }
  return found;
}
