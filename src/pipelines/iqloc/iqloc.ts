// IQLoc, which judges the first search's functions and searches again with their keywords.
import type { Query } from "../../evidence/query.ts";
import { highestOf } from "../../index/bm25.ts";
import { iqlocSettings } from "../../options/iqloc.ts";
import type { Ranking, Weighed } from "../../ranker/ranking.ts";
import { explainReport, rankByScores, reportScores, type ScoredHit, type Scores } from "../bm25.ts";
import type { Stage, StageContext } from "../stage.ts";
import { loadModels } from "./models.ts";
import { reformulate } from "./reformulate.ts";
import { judgeFunctions } from "./relevance.ts";
import { explainKeywords, keywordScores } from "./second-search.ts";

/** IQLoc, after its first search: a cross-encoder picks the relevant code, and keywords of both search again. */
export const reformulatedSearch: Stage = {
  prepare: (_, { settings, control }) => loadModels(iqlocSettings(settings), control),
  rank: searchAgain,
};

async function searchAgain(
  query: Query,
  { settings: options, control }: StageContext,
  previous: Ranking,
): Promise<Ranking> {
  const { corpus } = query;
  const settings = iqlocSettings(options);
  const { judge, embed, warnings } = await loadModels(settings, control);

  const first = reportScores(query);
  const retrieve = (list: "files" | "tests") => previous[list].slice(0, settings.candidates).map(({ file }) => file);
  const files = retrieve("files");
  const judged = await judgeFunctions(query, files, first.units, judge, settings);
  const relevant = judged.filter(({ chance }) => chance >= settings.threshold);
  const documents = relevant.map(({ document }) => document);
  const keywords = await reformulate(query, new Set(files), documents, embed, settings);

  const isDropping = settings.dropIrrelevant && relevant.length > 0;
  const kept = new Set([
    ...(isDropping ? relevant.map(({ unit }) => corpus.fileOf[unit]!) : files),
    ...retrieve("tests"),
  ]);
  const weighed = (scores: Scores, share: number): Scores => ({
    units: scaled(scores.units, share, (unit) => kept.has(corpus.fileOf[unit]!)),
    files: scaled(scores.files, share, (file) => kept.has(file)),
  });
  const share = keywords.length > 0 ? settings.keywordShare : 0;
  const byReport = weighed(first, 1 - share);
  const byKeywords = weighed(keywordScores(query, keywords), share);
  const sum = (level: keyof Scores) => byReport[level].map((score, id) => score + byKeywords[level][id]!);

  const verdictOn = (hit: ScoredHit): Weighed[] => {
    const found = relevant.find(
      ({ unit }) => (hit.unit ?? -1) === unit || (hit.unit === undefined && corpus.fileOf[unit] === hit.file),
    );
    if (!found) return [];
    const subject = hit.unit === undefined ? corpus.unit(found.unit).name : "it";
    const reason = `the cross-encoder finds ${subject} relevant (${found.chance.toFixed(2)})`;
    return [{ signal: "cross-encoder", weight: 0, reason }];
  };
  const ranking = rankByScores(corpus, { units: sum("units"), files: sum("files") }, (hit, lines) => {
    const partOf = (scores: Scores) => (hit.unit === undefined ? scores.files[hit.file]! : scores.units[hit.unit]!);
    const shares = [
      explainReport(query, { ...hit, score: partOf(byReport) }, lines),
      { signal: "keywords", weight: partOf(byKeywords), ...explainKeywords(query, keywords, hit) },
    ];
    return [...shares.filter(({ weight }) => weight > 0), ...verdictOn(hit)];
  });
  return { ...ranking, query: keywords, warnings: [...warnings, ...(ranking.warnings ?? [])] };
}

/** The scores that `isKept`, scaled so that the best is `top`, and zero for the others. */
function scaled(scores: Float32Array, top: number, isKept: (id: number) => boolean): Float32Array {
  const kept = scores.map((score, id) => (isKept(id) ? score : 0));
  const most = highestOf(kept);
  return kept.map((score) => score && (top * score) / most);
}
