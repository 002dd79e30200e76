// The evidence that `deep` adds: how close an encoder finds the best few places to the report.

import type { RunControl } from "../../base/progress.ts";
import type { Query } from "../../evidence/query.ts";
import type { Subject } from "../../evidence/signal.ts";
import type { Encoder } from "../../models/encoder/encoder.ts";
import type { Ranker } from "../../models/ranker.ts";
import { type Column, widen } from "../../models/table.ts";
import type { Measured } from "../../ranker/measure.ts";
import { scoreUnits } from "../../ranker/scoring.ts";
import type { Shortlist } from "../../ranker/shortlist.ts";
import { MEANING } from "../settings.ts";
import { documentsOf } from "../transformer/documents.ts";
import { LIKENESSES, type Likeness, likenessOf } from "./likeness.ts";

/** So many places are read. More digests gain nothing on held-out issues, and sketches are much shorter. */
const DEPTH = { digests: 32, sketches: 100 };

/** A place that the encoder read, by its row in the shortlist. */
export interface RowLikeness extends Likeness {
  readonly row: number;
}

/** The rows of the source that score best without the encoder. One that learned from sketches knows only functions. */
export function rowsToRead({ units, functionOf }: Shortlist, scores: Float64Array, { reads }: Encoder) {
  return [...scores.keys()]
    .filter((row) => row < units.sourceCount && !(reads === "sketches" && functionOf[row]! < 0))
    .sort((a, b) => scores[b]! - scores[a]!)
    .slice(0, DEPTH[reads ?? "digests"]);
}

export async function readBest(
  { corpus, report }: Query,
  shortlist: Shortlist,
  { ranker, encoder, ...control }: { ranker: Ranker; encoder: Encoder } & RunControl,
): Promise<RowLikeness[]> {
  const best = rowsToRead(shortlist, scoreUnits(ranker.units, shortlist).scores, encoder);
  const documents = await documentsOf(
    corpus,
    best.map((row) => shortlist.units.ids[row]!),
  );
  const rows = best.filter((_, i) => documents[i] !== undefined);
  const texts = documents.filter((document) => document !== undefined);
  return (await likenessOf(encoder, report, texts, control)).map((likeness, i) => ({ ...likeness, row: rows[i]! }));
}

/** With a mean of zero, which is also what a function gets that was not read. */
function centred(values: readonly number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

/** In halves of a standard deviation, which suits the range of the ranker's other inputs. */
function standardized(values: readonly number[]): number[] {
  const offsets = centred(values);
  const deviation = Math.hypot(...offsets) / Math.sqrt(values.length);
  return offsets.map((offset) => (deviation > 1e-6 ? offset / deviation / 2 : 0));
}

function rankOf(value: number, values: readonly number[]): number {
  return 1 + values.filter((other) => other > value).length;
}

/** Scores are given relative to each other, so that the ranker also suits an encoder that it was not trained with. */
export function withMeaning(shortlist: Shortlist, readings: readonly RowLikeness[]): Shortlist {
  const { units, files, fileRows } = shortlist;
  const unitColumns: Column[] = [];
  const fileColumns: Column[] = [];
  const add = (name: string, values: readonly number[]) => {
    const [ofUnits, ofFiles] = [new Float32Array(units.ids.length), new Float32Array(files.ids.length)];
    for (const [i, { row }] of readings.entries()) {
      ofUnits[row] = values[i]!;
      if (fileRows[row]! >= 0) ofFiles[fileRows[row]!] = Math.max(ofFiles[fileRows[row]!]!, values[i]!);
    }
    unitColumns.push({ name: `${MEANING}/${name}`, values: ofUnits });
    fileColumns.push({ name: `${MEANING}/${name}`, values: ofFiles });
  };
  for (const name of LIKENESSES) {
    const values = readings.map((reading) => reading[name]);
    add(name, standardized(values));
    add(`${name}.rank`, centred(values.map((value) => -Math.log(rankOf(value, values)) / 3)));
  }
  return {
    ...shortlist,
    units: { ...units, table: widen(units.table, unitColumns) },
    files: { ...files, table: widen(files.table, fileColumns) },
  };
}

/** The reasons for the columns of `withMeaning`. */
export function meaningOf({ corpus }: Query, { units }: Shortlist, readings: readonly RowLikeness[]): Measured {
  const totals = readings.map((reading) => LIKENESSES.reduce((sum, name) => sum + reading[name], 0));
  const closeness = new Float32Array(corpus.unitCount);
  for (const [i, { row }] of readings.entries()) closeness[units.ids[row]!] = 1 / rankOf(totals[i]!, totals);
  const explain = ({ unit, isFile }: Subject) => {
    if (!closeness[unit]) return undefined;
    const place = `number ${Math.round(1 / closeness[unit])} of the ${readings.length} suspects in closeness to the report's meaning`;
    return { reason: isFile ? `${corpus.unit(unit).name} is ${place}` : `is ${place}` };
  };
  const measurement = { features: [{ name: "closeness", level: "unit", values: closeness } as const], explain };
  const absent = "was not found close to the report in meaning";
  return { ...measurement, signal: { name: MEANING, absent, measure: () => measurement } };
}
