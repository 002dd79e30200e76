// A ranker's features are relative to the other candidates, and it is calibrated on real issues. So it finds a clear
// leader for nonsense too, and only absolute evidence can tell that the report says nothing about this code.
import { locatedNames } from "../evidence/locate-names.ts";
import { searchersOf } from "../evidence/matches.ts";
import type { Query } from "../evidence/query.ts";
import { termsOfReport } from "../evidence/query-terms.ts";
import type { Scope } from "../evidence/searcher.ts";
import { wordWeights } from "../evidence/word-weights.ts";
import { backgroundShare } from "../models/ranker.ts";

/**
 * A logistic fit that tells real issues and their titles from empty phrases and other projects' issues, on whole
 * repositories and on a few files of each. A weight is that of the logarithm of one plus its count. The bias is raised
 * so that nearly every real issue is trusted fully.
 */
const WEIGHTS = {
  /** The terms that the code to change is expected to hold. */
  expected: 4,
  /** The terms that the best file holds. A long report shares many by chance. */
  shared: -2.4,
  /** Uncommon terms: of the title in the best file; in its path or its names; of the title in no file. */
  sharedTitle: 4,
  naming: 2.4,
  unknownTitle: -1.35,
  /** Identifiers of several parts that no file holds. */
  unknownIdentifiers: -1.9,
};
const BIAS = -1.8;
/** A term counts half when this share of all projects' reports holds it. */
const COMMON = 0.02;
/** The most that a single shared word earns, since it may be there by chance. */
const ONE_WORD = 1 / 3;

/** From 0 to 1: how far a ranking that `bestFile` leads is to be taken for a real issue's. */
export function trustIn(query: Query, bestFile: number): number {
  const named = locatedNames(query);
  if (named.some(({ unit }) => query.corpus.fileOf[unit] === bestFile)) return 1;
  const searchers = searchersOf(query);
  const background = query.wordModel?.background ?? {};
  const counts = { expected: 0, shared: 0, sharedTitle: 0, naming: 0, unknownTitle: 0, unknownIdentifiers: 0 };
  for (const { text, compound, counts: places } of termsOfReport(query.report)) {
    const isIn = (scope: Scope) => searchers[scope].match(text).members.includes(bestFile);
    const isShared = isIn("path") || isIn("file");
    // Code is not expected to hold the words of other scripts.
    const isUnknown = !isShared && /^\w+$/.test(text) && searchers.file.match(text).members.length === 0;
    const rarity = COMMON / (COMMON + backgroundShare(background, text));
    counts.expected += wordWeights(query).get(text)!.chance;
    if (isShared) counts.shared++;
    if (isShared && places.title > 0) counts.sharedTitle += rarity;
    if (isIn("path") || isIn("fileNames")) counts.naming += rarity;
    if (isUnknown && places.title > 0) counts.unknownTitle += rarity;
    if (isUnknown && compound) counts.unknownIdentifiers++;
  }
  const names = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
  const odds = Math.exp(names.reduce((sum, name) => sum + WEIGHTS[name] * Math.log1p(counts[name]), BIAS));
  return Math.min(odds, counts.shared < 2 && named.length === 0 ? ONE_WORD : 1);
}

/** Without trust, no hit is likelier than the best guess among its list's, which goes by size and churn alone. */
export function discounted(chances: readonly number[], trust: number): number[] {
  const guess = 1 / (1 + Math.sqrt(chances.length));
  return chances.map((chance) => chance - (1 - trust) * Math.max(0, chance - guess));
}
