import { explainWords } from "../evidence/explain-words.ts";
import { bm25 } from "../evidence/lexical.ts";
import type { Query } from "../evidence/query.ts";
import type { Scope } from "../evidence/searcher.ts";
import { best } from "../index/bm25.ts";
import type { Corpus } from "../index/corpus.ts";
import { asOwner, classesOf, functionsOf, type Ranked, type Ranking, type Weighed } from "../ranker/ranking.ts";
import type { Stage } from "./stage.ts";

const LIST_LENGTH = 1000;

export interface Scores {
  readonly units: Float32Array;
  readonly files: Float32Array;
}

/** A unit, or without one a file, with its score. */
export type ScoredHit = Pick<Ranked, "file" | "unit" | "score">;

/** Adds up a query's scores in each unit's code, class name and path, and in each whole file and its path. */
export function summed(corpus: Corpus, scoresIn: (scope: Scope) => Float32Array): Scores {
  const inPath = scoresIn("path");
  const inOwner = scoresIn("owner");
  return {
    units: scoresIn("body").map((score, unit) => score + inOwner[unit]! + inPath[corpus.fileOf[unit]!]!),
    files: scoresIn("file").map((score, file) => score + inPath[file]!),
  };
}

export function reportScores(query: Query): Scores {
  return summed(query.corpus, (scope) => bm25(query, scope, "all"));
}

export function explainReport(query: Query, { file, unit, score }: ScoredHit, lines: readonly string[]): Weighed {
  const target = { file, unit: unit ?? query.corpus.firstUnit(file), isFile: false, lines };
  const finding = explainWords(query, target, unit === undefined);
  return { signal: "bm25", weight: score, reason: "its path shares words with the report", ...finding };
}

/** The lists of whatever scores above zero. */
export function rankByScores(
  corpus: Corpus,
  scores: Scores,
  explain: (hit: ScoredHit, lines: readonly string[]) => Weighed[],
  length = LIST_LENGTH,
): Ranking {
  const ranked = (hit: ScoredHit): Ranked => ({ ...hit, confidence: null, explain: (lines) => explain(hit, lines) });
  const places = (accept: (unit: number) => boolean) =>
    best(scores.units, length, (unit) => corpus.ranked[unit] === 1 && accept(unit)).map((unit) =>
      ranked({ file: corpus.fileOf[unit]!, unit, score: scores.units[unit]! }),
    );
  const units = places(() => true);
  const files = (list: "files" | "tests") =>
    best(scores.files, length, (file) => corpus.listOf(file) === list).map((file) =>
      ranked({ file, score: scores.files[file]! }),
    );
  const lists = {
    places: units,
    functions: functionsOf(
      corpus,
      places((unit) => !corpus.isStretch(unit)),
    ),
    classes: Array.from(classesOf(corpus, units), ([unit, member]) => asOwner(corpus, unit, member)),
    files: files("files"),
    tests: files("tests"),
  };
  return { ...lists, warnings: lists.files.length === 0 ? ["The report shares no words with the code."] : [] };
}

/** The baseline: the whole report against each unit's code, class name and path, and against each whole file. */
export function rankBm25(query: Query, length = LIST_LENGTH): Ranking {
  return rankByScores(query.corpus, reportScores(query), (hit, lines) => [explainReport(query, hit, lines)], length);
}

export const bm25Search: Stage = {
  rank: (query, { settings }) => rankBm25(query, Math.max(LIST_LENGTH, settings.candidates ?? 0)),
};
