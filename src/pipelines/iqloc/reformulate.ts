import { groupBy } from "../../base/memo.ts";
import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import { dot } from "../../models/encoder/pooling.ts";
import type { IqlocSettings } from "../../options/iqloc.ts";
import { wholeTerm } from "../../text/terms.ts";
import { type Embed, type Keyword, keywordsOf } from "./keywords.ts";

/** As in IQLoc's code, keywords come from this many of the relevant functions. */
const FUNCTIONS = 5;

/**
 * The new query: the report's keywords, then some of the relevant functions'. A word in both halves counts for more.
 * Words that none of `files` holds are passed over, as they could find nothing.
 */
export async function reformulate(
  query: Query,
  files: ReadonlySet<number>,
  relevant: readonly string[],
  embed: Embed,
  { keywords: count, codeKeywords }: IqlocSettings,
): Promise<string[]> {
  const { file, path } = searchersOf(query);
  const isKnown = (term: string) => [file, path].some((scope) => scope.match(term).members.some((id) => files.has(id)));
  const { text, parts } = query.report;
  const report = parts.flatMap(({ kind, start, end }) => (kind === "noise" ? [] : text.slice(start, end))).join("\n");
  const texts = [report, ...relevant.slice(0, FUNCTIONS)];
  const [ofReport = [], ...ofFunctions] = await keywordsOf(texts, isKnown, count, embed);

  const uses = [...groupBy(ofFunctions.flat(), ({ word }) => wholeTerm(word)).values()];
  const ofCode =
    codeKeywords === "shared"
      ? uses.flatMap((same) => (same.length === ofFunctions.length ? same[0]! : []))
      : byLikeness(
          uses.map((same) => same[0]!),
          ofReport,
        ).slice(0, count);
  return [...ofReport, ...ofCode].map(({ word }) => word);
}

/** `keywords`, those first that are nearest to one of `others`. */
function byLikeness(keywords: readonly Keyword[], others: readonly Keyword[]): Keyword[] {
  return keywords
    .map((keyword) => ({ keyword, likeness: Math.max(-1, ...others.map(({ vector }) => dot(keyword.vector, vector))) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ keyword }) => keyword);
}
