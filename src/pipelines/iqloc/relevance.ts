import type { Query } from "../../evidence/query.ts";
import type { IqlocSettings } from "../../options/iqloc.ts";
import { documentsOf } from "../transformer/documents.ts";
import { functionSketch, reportSketch } from "../transformer/sketch.ts";
import type { Judge } from "./models.ts";

/** A function that the cross-encoder read. */
export interface JudgedFunction {
  readonly unit: number;
  readonly document: string;
  readonly chance: number;
}

/** So that one large file does not take all the pairs, unless there are enough for every file. */
const FIRST_TURN = 3;

/** Judges the functions of `files` that have the best `scores`, and gives them with the most relevant first. */
export async function judgeFunctions(
  { corpus, report }: Query,
  files: readonly number[],
  scores: Float32Array,
  judge: Judge,
  { pairs, pairText }: IqlocSettings,
): Promise<JudgedFunction[]> {
  const byScore = (a: number, b: number) => scores[b]! - scores[a]! || a - b;
  const inFiles = files.map((file) =>
    corpus
      .unitsOf(file)
      .filter((unit) => corpus.searched[unit] && corpus.isFunction(unit))
      .sort(byScore),
  );
  const turn = (from: number, to?: number) => inFiles.flatMap((units) => units.slice(from, to)).sort(byScore);
  const units = [...turn(0, FIRST_TURN), ...turn(FIRST_TURN)].slice(0, pairs);
  const read = (await documentsOf(corpus, units)).flatMap((document, i) =>
    document ? { unit: units[i]!, document } : [],
  );
  const isSketched = pairText === "sketch";
  const chances = await judge(
    isSketched ? reportSketch(report) : report.text,
    read.map(({ document }) => (isSketched ? functionSketch(document, report) : document)),
  );
  return read.map((one, i) => ({ ...one, chance: chances[i]! })).sort((a, b) => b.chance - a.chance);
}
