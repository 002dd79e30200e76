import { iqlocSettings } from "../../config/iqloc-options.ts";
import type { RunControl, Settings } from "../../config/options.ts";
import type { Query } from "../../evidence/query.ts";
import { best } from "../../index/bm25.ts";
import { highestOf } from "../candidates.ts";
import { loadModels } from "../iqloc/models.ts";
import { reformulate } from "../iqloc/reformulate.ts";
import { judgeFunctions } from "../iqloc/relevance.ts";
import { explainKeywords, keywordScores } from "../iqloc/second-search.ts";
import type { Ranking, Weighed } from "../ranking.ts";
import { explainReport, type Place, rankByScores, reportScores, type Scores } from "./bm25.ts";

/** Fetches both models ahead of a query. */
export function prepareIqloc(settings: Settings, control: RunControl): Promise<unknown> {
  return loadModels(iqlocSettings(settings), control);
}

/** IQLoc: search with the report, let a cross-encoder pick the relevant code, and search again with keywords of both. */
export async function rankIqloc(query: Query, options: Settings, control: RunControl): Promise<Ranking> {
  const { corpus } = query;
  const settings = iqlocSettings(options);
  const { judge, embed } = await loadModels(settings, control);

  const first = reportScores(query);
  const retrieve = (list: "files" | "tests") =>
    best(first.files, settings.candidates, (file) => corpus.listOf(file) === list);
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

  const verdictOn = (place: Place): Weighed[] => {
    const found = relevant.find(
      ({ unit }) => (place.unit ?? -1) === unit || (place.unit === undefined && corpus.fileOf[unit] === place.file),
    );
    if (!found) return [];
    const subject = place.unit === undefined ? corpus.unit(found.unit).name : "it";
    const reason = `the cross-encoder finds ${subject} relevant (${found.chance.toFixed(2)})`;
    return [{ signal: "cross-encoder", weight: 0, reason }];
  };
  const ranking = rankByScores(corpus, { units: sum("units"), files: sum("files") }, (place, lines) => {
    const partOf = (scores: Scores) =>
      place.unit === undefined ? scores.files[place.file]! : scores.units[place.unit]!;
    const shares = [
      explainReport(query, { ...place, score: partOf(byReport) }, lines),
      { signal: "keywords", weight: partOf(byKeywords), ...explainKeywords(query, keywords, place) },
    ];
    return [...shares.filter(({ weight }) => weight > 0), ...verdictOn(place)];
  });
  return { ...ranking, query: keywords };
}

/** The scores that `isKept`, scaled so that the best is `top`, and zero for the others. */
function scaled(scores: Float32Array, top: number, isKept: (id: number) => boolean): Float32Array {
  const kept = scores.map((score, id) => (isKept(id) ? score : 0));
  const most = highestOf(kept);
  return kept.map((score) => score && (top * score) / most);
}
