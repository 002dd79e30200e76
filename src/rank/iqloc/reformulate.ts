import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import { dot } from "../../models/encoder/pooling.ts";
import { wholeTerm } from "../../text/terms.ts";
import { candidatesOf, type Embed, type Keyword, keywordsOf } from "./keywords.ts";

/** As in IQLoc's code, keywords come from this many of the relevant functions. */
const FUNCTIONS = 5;

/**
 * The new query: `count` keywords of the report, and as many of the relevant functions' that are most like them. A word
 * in both halves counts for more. Words that none of `files` holds are passed over, as they could find nothing.
 */
export async function reformulate(
  query: Query,
  files: ReadonlySet<number>,
  relevant: readonly string[],
  count: number,
  embed: Embed,
): Promise<string[]> {
  const { file, path } = searchersOf(query);
  const isKnown = (term: string) => [file, path].some((scope) => scope.match(term).members.some((id) => files.has(id)));
  const keywords = (text: string) => keywordsOf(text, candidatesOf(text, isKnown), count, embed);

  const { text, parts } = query.report;
  const ofReport = await keywords(
    parts.flatMap(({ kind, start, end }) => (kind === "noise" ? [] : text.slice(start, end))).join("\n"),
  );
  const ofCode = new Map<string, Keyword>();
  for (const document of relevant.slice(0, FUNCTIONS)) {
    for (const keyword of await keywords(document)) {
      if (!ofCode.has(wholeTerm(keyword.word))) ofCode.set(wholeTerm(keyword.word), keyword);
    }
  }
  const nearest = Array.from(ofCode.values(), ({ word, vector }) => ({
    word,
    likeness: ofReport.reduce((most, other) => Math.max(most, dot(vector, other.vector)), -1),
  })).sort((a, b) => b.likeness - a.likeness);
  return [...ofReport, ...nearest.slice(0, count)].map(({ word }) => word);
}
