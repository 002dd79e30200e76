import { oncePer } from "../base/memo.ts";
import type { Matches } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import { Network, sigmoid } from "../models/network.ts";
import { backgroundShare, WORD_TARGETS } from "../models/ranker.ts";
import { type Table, tableOf } from "../models/table.ts";
import { reportMatches, searchersOf } from "./matches.ts";
import type { Query } from "./query.ts";
import { type QueryTerm, termsOfReport, totalCount } from "./query-terms.ts";
import type { Scope } from "./searcher.ts";
import { saturate } from "./signal.ts";

export interface WordWeight {
  /** The chance that the code to change holds the term. */
  readonly chance: number;
  /** The same for its own name, and for its path or its class's name. */
  readonly asName: number;
  readonly asPlace: number;
  /** How much likelier `chance` is than for any other code, as a log of odds (Robertson and Spärck Jones, 1976). */
  readonly odds: number;
}

function sourceAmong({ files }: Corpus, members: readonly number[]): number {
  let count = 0;
  for (let i = 0; i < members.length; i++) if (files[members[i]!]!.role === "source") count++;
  return count;
}

function sumOf(values: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i]!;
  return sum;
}

const logCount = (count: number) => Math.log1p(count) / 2;

/** What is known of each of the report's terms. `background` is the share of other projects' reports with a term. */
export function wordTable(query: Query, background: Readonly<Record<string, number>>): Table {
  const terms = termsOfReport(query.report);
  const ofMatches = (scope: Scope, measure: (matches: Matches, term: QueryTerm) => number) => {
    const matches = reportMatches(query)(scope);
    return (term: QueryTerm, position: number) => measure(matches[position]!, term);
  };
  const rarity = (scope: Scope) => ofMatches(scope, ({ idf }) => idf / 8);
  const occurs = (scope: Scope) => ofMatches(scope, ({ members }) => Number(members.length > 0));
  const { body, file } = searchersOf(query);
  const titleSize = terms.filter(({ counts }) => counts.title > 0).length;
  const features: Record<string, (term: QueryTerm, position: number) => number> = {
    title: ({ counts }) => logCount(counts.title),
    opening: ({ counts }) => logCount(counts.opening),
    prose: ({ counts }) => logCount(counts.prose),
    code: ({ counts }) => logCount(counts.code),
    log: ({ counts }) => logCount(counts.log),
    quoted: ({ counts }) => logCount(counts.quoted),
    called: ({ counts }) => logCount(counts.called),
    flag: ({ counts }) => logCount(counts.flag),
    message: ({ counts }) => logCount(counts.message),
    frame: ({ counts }) => logCount(counts.frame),
    lead: ({ counts }) => logCount(counts.lead),
    diagnosis: ({ counts }) => logCount(counts.diagnosis),
    reproduction: (term) => term.counts.reproduction / totalCount(term) / 2,
    aside: (term) => term.counts.aside / totalCount(term) / 2,
    places: ({ counts }) =>
      (Math.sign(counts.title) + Math.sign(counts.prose) + Math.sign(counts.code + counts.log) - 1) / 2,
    titleSize: ({ counts }) => (counts.title > 0 ? 1 / Math.sqrt(titleSize) : 0),
    // Tests speak as users do: a word that is mostly theirs belongs to examples, not to the fault.
    inSource: ofMatches(
      "file",
      ({ members }, { text }) =>
        query.whole?.sourceShare(text) ?? (sourceAmong(query.corpus, members) + 0.5) / (members.length + 1),
    ),
    ownerRarity: rarity("owner"),
    total: (term) => logCount(totalCount(term)),
    position: (_, position) => Math.log1p(position) / 6,
    reportSize: () => Math.log1p(terms.length) / 6,
    repositorySize: () => Math.log1p(query.whole?.units ?? searchersOf(query).body.collection.count) / 10,
    compound: ({ compound }) => Number(compound),
    asWord: (term) => term.asWord / totalCount(term),
    inIdentifier: (term) => Number(term.asWord < totalCount(term)),
    capital: ({ word }) => Number(/^[A-Z]/.test(word)),
    digits: ({ text }) => Number(/\d/.test(text)),
    length: ({ text }) => Math.log(text.length) / 3,
    unitRarity: rarity("body"),
    fileRarity: rarity("file"),
    nameRarity: rarity("name"),
    inName: occurs("name"),
    inOwner: occurs("owner"),
    inPath: occurs("path"),
    pathRarity: rarity("path"),
    inLiteral: occurs("literal"),
    // A word that most code lacks but many commits use is the project's name for one of its parts.
    inCommits: occurs("commits"),
    commitRarity: rarity("commits"),
    fileNamesRarity: rarity("fileNames"),
    // Where a word mostly stands in names, it is what that code is about.
    nameShare: ofMatches("name", ({ members }, { text }) => members.length / (body.match(text).members.length + 1) / 2),
    pathShare: ofMatches("path", ({ members }, { text }) =>
      saturate(members.length / (file.match(text).members.length + 1), 0.2),
    ),
    // A word that its files repeat is a topic; one that they mention once is chatter.
    burst: ofMatches("file", ({ strengths }) => Math.round((100 * sumOf(strengths)) / (strengths.length || 1)) / 100),
    background: ({ text }) => Math.log1p(200 * backgroundShare(background, text)) / 4,
  };
  return tableOf(
    terms.length,
    Object.entries(features).map(([name, value]) => ({ name, values: terms.map(value) })),
  );
}

/** A learned weight for each of the report's terms. */
export const wordWeights = oncePer((query: Query): Map<string, WordWeight> => {
  const { wordModel } = query;
  const table = wordModel && wordTable(query, wordModel.background);
  const [logits, nameLogits, placeLogits] = WORD_TARGETS.map(
    (target) => table && Network.from(wordModel.networks[target], table.names).scoreAll(table),
  );
  const { body } = searchersOf(query);
  return new Map(
    termsOfReport(query.report).map(({ text }, i) => {
      const logit = logits?.[i] ?? 0;
      // The idf is log(1 + the odds against the term), and counts units that the corpus may not hold.
      const chanceOdds = -Math.log(Math.expm1(body.match(text).idf));
      const [asName, asPlace] = [sigmoid(nameLogits?.[i] ?? 0), sigmoid(placeLogits?.[i] ?? 0)];
      return [text, { chance: sigmoid(logit), asName, asPlace, odds: Math.max(0, logit - chanceOdds) }];
    }),
  );
});
