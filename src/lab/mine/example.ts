import { languageOf } from "../../code/languages.ts";
import type { Unit } from "../../code/outline.ts";
import { documentOf } from "../../pipelines/transformer/documents.ts";
import { formatLabel, type Instance } from "../dataset/instance.ts";

/** Encoders read far less, and a few generated functions would otherwise fill the file. */
export const MAX_TEXT = 6000;

/** A function with its text, as `documentOf` writes it. */
export interface Document {
  readonly place: string;
  readonly text: string;
}

export function documentAt(path: string, unit: Unit, lines: readonly string[]): Document {
  const text = documentOf(path, unit, lines, languageOf(path) === "python");
  return { place: formatLabel({ path, name: unit.name }), text: text.slice(0, MAX_TEXT) };
}

/** A report and the functions that its fix edited, not yet ranked. */
export interface Case {
  readonly row: Instance & { readonly edit_functions: readonly string[] };
  readonly positives: readonly Document[];
  /** The commit whose functions are ranked: the row's base commit, or an ancestor of it. */
  readonly snapshot: string;
  /** Set where the snapshots of all earlier cases are ancestors of the base commit too, and may be used instead. */
  readonly mayShare?: boolean;
}

export interface Candidate extends Document {
  /** From 1, among the pipeline's functions; `null` for one that it did not list. */
  readonly rank: number | null;
  readonly score: number | null;
  readonly sketch: string;
  readonly digest: string;
}

/** A row of a mined data set. */
export type MinedRow = Instance & {
  readonly report_sketch: string;
  readonly report_digest: string;
  readonly positives: readonly Candidate[];
  readonly negatives: readonly Candidate[];
  readonly random_negatives?: readonly Candidate[];
  readonly ranked_by: string;
  readonly ranked_at: string;
};
