// What a reporter says about releases: "worked in 2.11, broken since 2.12".
import type { Span } from "../../text/span.ts";
import { matches } from "../lines.ts";
import type { Report } from "../report.ts";
import { anyOf } from "../rewrite.ts";

export interface VersionClaim extends Span {
  /** Without its `v`. */
  readonly version: string;
  /** `onset` is the first that fails, as in "since 2.1". */
  readonly verdict: "good" | "bad" | "onset";
  /** The name that stands with it, which may be another product's. */
  readonly product?: string;
}

const VERSION =
  /(?<![\w./-])(?:v\.?)?(\d+\.\d+(?:\.\d+){0,2}(?:[-.]?(?:a|b|rc|alpha|beta)\.?\d+)?)(?:\.x)?(?![\w/%-]|\.\d)/gi;
const MAX_VERSIONS = 40;
/** How many characters on each side of a version can belong to its clause. */
const CONTEXT = 120;
const CLAUSE_END = /[.,;!?](?:\s|$)|\n|\s[-(]\s?(?=[a-z])|\b(?:but|however|whereas|while|although|though)\b/gi;

const WORKS = /\b(?:work(?:s|ed|ing)?|fine|ok(?:ay)?|good|pass(?:es|ed)|succeed(?:s|ed)|correct(?:ly)?)\b/gi;
const FAILS =
  /\b(?:(?:fail|crash|regress|happen|occur|reproduc|appear|affect)\w*|br(?:eaks?|oken?)|bad|present|exists?|errors?|problem|bug)\b/gi;
const NEGATED = /(?:\bnot|n't|\bno longer|\bnever|\bstop(?:s|ped)?|\bfail(?:s|ed)? to)(?: \w+){0,2} $/i;

// These match the end of a version's lead: the words of its clause before it, without the product's name.
const GOOD = anyOf(
  [
    /\b(?:downgrad|revert|roll\w* ?back|go\w* back|switch\w* back)\w*(?: \S+){0,2} to $/,
    /\blast (?:known )?(?:good|working)[\w ]{0,12}:? $/,
  ],
  "i",
);
const ONSET = anyOf(
  [
    /\b(?:since|as of|(?:start|beginn)\w* (?:\w+ )?(?:with|from|in|at)|first (?:known )?(?:bad|broken|failing)[\w ]{0,12}:?) $/,
    /\b(?:(?:introduced|regression|regressed|broke|broken) (?:in|with|by)|(?:upgrad|updat)\w*(?: \S+){0,2} to) $/,
  ],
  "i",
);
/** The first of two versions that enclose the fault. */
const FROM = anyOf(
  [
    /\b(?:upgrad|updat|migrat|mov|bump|switch|went|going|regress)\w*(?: \S+){0,3} from $/,
    /\b(?:regress|br(?:eak|oke)|introduc|chang|start|happen)\w*(?: \w+){0,3} between $/,
  ],
  "i",
);
const TO = /^\W*(?:to|and|-+>|=>|→)(?: version)?\W*$/i;
const BEFORE = /\b(?:before|prior to|below|older than) $/i;
const IS_FIRST = /^\W*(?:is the first|regression)\b/i;

const FILLER = /(?:\b(?:the|version|release|tag)\b|[\s`*"'=@<>~^])+$/i;
const NO_PRODUCT = new Set(
  (
    "in on with to from since and or of at by for under using use used until before after below between than is was " +
    "that now also so only both good bad working works worked broken fails ok fine latest previous tried"
  ).split(" "),
);
/** "Upgraded numpy from 1.26" names the product before the preposition. */
const UPGRADED =
  /\b(?:(?:up|down)grad|updat|bump)\w* (?:of )?(?!back |it |from |to )([\w.-]+)(?: version)? (?:from|to) $/i;

function clauseAround(text: string, { start, end }: Span): { lead: string; rest: string; product?: string } {
  const above = text.slice(Math.max(0, start - CONTEXT), start);
  const opening = matches(above, CLAUSE_END).at(-1);
  const words = above.slice(opening ? opening.index + opening[0].length : 0).replace(FILLER, "");
  const last = /[a-z][\w.-]*$/i.exec(words)?.[0];
  const named = last && !NO_PRODUCT.has(last.toLowerCase()) ? last : undefined;
  const lead = `${named ? words.slice(0, -named.length).replace(FILLER, "") : words} `;
  const below = text.slice(end, end + CONTEXT);
  return {
    lead,
    rest: below.slice(0, matches(below, CLAUSE_END)[0]?.index),
    product: named ?? UPGRADED.exec(lead)?.[1],
  };
}

/** For each word of working or failing, in order: whether it says that things work. */
function cuesIn(words: string): boolean[] {
  return [WORKS, FAILS]
    .flatMap((cue) => matches(words, cue).map(({ index }) => ({ index, works: cue === WORKS })))
    .sort((a, b) => a.index - b.index)
    .map(({ index, works }) => works !== NEGATED.test(words.slice(0, index)));
}

function verdictOf(lead: string, rest: string): VersionClaim["verdict"] | undefined {
  if (FROM.test(lead) || GOOD.test(lead)) return "good";
  if (ONSET.test(lead) || IS_FIRST.test(rest)) return "onset";
  const [before, after] = [cuesIn(lead).at(-1), cuesIn(rest)[0]];
  // "A works and B fails" puts the word after its version, and "works in A and B" before.
  const works = lead.endsWith(" and ") ? (after ?? before) : (before ?? after);
  if (works === undefined) return undefined;
  if (!works) return "bad";
  return BEFORE.test(lead) ? "onset" : "good";
}

/** The versions in the report's prose of which it says whether they work. */
export function versionClaims({ text, parts }: Report): VersionClaim[] {
  const found = parts
    .filter(({ kind }) => kind === "title" || kind === "prose")
    .flatMap((part) =>
      matches(text.slice(part.start, part.end), VERSION).map(({ 0: whole, 1: version, index }) => {
        const start = part.start + index;
        return { version: version!, start, end: start + whole.length };
      }),
    );
  const claims: VersionClaim[] = [];
  let from: VersionClaim | undefined;
  for (const span of found.slice(0, MAX_VERSIONS)) {
    const { lead, rest, product } = clauseAround(text, span);
    const closesRange = from && TO.test(text.slice(from.end, span.start));
    const verdict = closesRange ? "bad" : verdictOf(lead, rest);
    if (verdict) claims.push({ ...span, verdict, product: closesRange ? from!.product : product });
    from = !closesRange && FROM.test(lead) ? claims.at(-1) : undefined;
  }
  return claims;
}
