// The ranker's features are relative to the other candidates, and it is calibrated on real issues. So it finds a clear
// leader for nonsense too, and only absolute evidence can tell that the report says nothing about this code.
import { bm25 } from "../evidence/lexical.ts";
import { locatedFrames } from "../evidence/locate-frames.ts";
import { locatedNames, prominence } from "../evidence/locate-names.ts";
import { searchersOf } from "../evidence/matches.ts";
import type { Query } from "../evidence/query.ts";
import { termsOfReport } from "../evidence/query-terms.ts";
import type { Scope } from "../evidence/searcher.ts";
import { wordWeights } from "../evidence/word-weights.ts";
import { best } from "../index/bm25.ts";
import { Network, type NetworkData, sigmoid } from "../models/network.ts";
import { backgroundShare } from "../models/ranker.ts";
import { type Table, tableOf } from "../models/table.ts";

/** A term counts half when this share of all projects' reports holds it. */
const COMMON = 0.02;
/** A doubted report may need no change here at all, so a guess is unlikely even among two or three files. */
const BEST_GUESS = 0.25;

/** Counts of the report's terms, by what the code has of them. A term that many projects' reports use counts less. */
function termCounts(query: Query, closestFile: number) {
  const searchers = searchersOf(query);
  const background = query.wordModel?.background ?? {};
  const counts = {
    terms: 0,
    /** That the code to change is expected to hold. */
    expected: 0,
    /** That the closest file holds, and its path or its names. */
    shared: 0,
    sharedRare: 0,
    sharedTitle: 0,
    naming: 0,
    /** That some file holds, or none. */
    knownRare: 0,
    knownTitle: 0,
    knownIdentifiers: 0,
    unknownRare: 0,
    unknownTitle: 0,
    unknownIdentifiers: 0,
  };
  for (const { text, compound, counts: zones } of termsOfReport(query.report)) {
    const isIn = (scope: Scope) => searchers[scope].match(text).members.includes(closestFile);
    const isShared = isIn("path") || isIn("file");
    const isKnown = isShared || searchers.file.match(text).members.length > 0;
    // Code is not expected to hold the words of other scripts.
    if (!isKnown && !/^\w+$/.test(text)) continue;
    const rarity = COMMON / (COMMON + backgroundShare(background, text));
    const inTitle = zones.title > 0 ? rarity : 0;
    counts.terms++;
    counts.expected += wordWeights(query).get(text)!.chance;
    counts[isKnown ? "knownRare" : "unknownRare"] += rarity;
    counts[isKnown ? "knownTitle" : "unknownTitle"] += inTitle;
    counts[isKnown ? "knownIdentifiers" : "unknownIdentifiers"] += Number(compound);
    if (!isShared) continue;
    counts.shared++;
    counts.sharedRare += rarity;
    counts.sharedTitle += inTitle;
    if (isIn("path") || isIn("fileNames")) counts.naming += rarity;
  }
  return counts;
}

/** One row: what tells a real issue from an empty phrase and from another project's issue. */
export function trustTable(query: Query): Table {
  const { corpus, report, whole } = query;
  const [closestFile = 0] = best(bm25(query, "file", "chance"), 1, (file) => corpus.listOf(file) === "files");
  const named = locatedNames(query).filter(({ unit }) => corpus.fileOf[unit] === closestFile);
  const counts = {
    ...termCounts(query, closestFile),
    named: named.reduce((sum, { share, mentions }) => sum + share * prominence(mentions), 0),
    frames: report.traces.flatMap(({ frames }) => frames).length,
    locatedFrames: locatedFrames(query).reduce((sum, { certainty }) => sum + certainty, 0),
    units: whole?.units ?? corpus.unitCount,
  };
  return tableOf(
    1,
    Object.entries(counts).map(([name, count]) => ({ name, values: [Math.log1p(count) / 3] })),
  );
}

/** The chance that the report is a real issue about this code. */
export function trustIn(query: Query, model: NetworkData): number {
  const table = trustTable(query);
  return sigmoid(Network.from(model, table.names).scoreAll(table)[0]!);
}

/** Without trust, no hit is likelier than the best guess among its list's, which goes by size and churn alone. */
export function discounted(chances: readonly number[], trust: number): number[] {
  const guess = Math.min(BEST_GUESS, 1 / (1 + Math.sqrt(chances.length)));
  return chances.map((chance) => chance - (1 - trust) * Math.max(0, chance - guess));
}
