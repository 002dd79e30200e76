import { hierarchyOf } from "../../src/graph/hierarchy.ts";
import { sourceLines } from "../../src/index/source-lines.ts";
import { loadShippedRanker } from "../../src/models/ranker.ts";
import type { Table } from "../../src/models/table.ts";
import { candidateFiles, readDiffs } from "../../src/pipelines/runs/runs.ts";
import { editTable, placeTable, runLineTable } from "../../src/pipelines/runs/tables.ts";
import { lineChances, lineTable } from "../../src/ranker/lines.ts";
import { ask } from "./ask.ts";
import type { Trial } from "./trials.ts";

/** Rows to put in order, and which of them are right. */
export interface Choice {
  readonly table: Table;
  readonly isRight: readonly boolean[];
  /** Scores that the rows have already, to which the fitted ones are added. */
  readonly offsets: ArrayLike<number>;
}

/** All that fitting needs of one trial. */
export interface Example extends Pick<Trial, "project" | "id" | "input" | "kind"> {
  readonly isWritten: boolean;
  readonly places: Choice;
  /** With the rows of `places`, if it is known what changed. */
  readonly edits?: Table;
  /** For each row of `places`. */
  readonly owners: readonly { readonly file: number; readonly class: number | undefined }[];
  readonly files: readonly { readonly file: number; readonly score: number; readonly confidence: number | null }[];
  /** For each faulty place. */
  readonly lines: readonly Choice[];
}

/** Nothing where the stage would not run. */
export async function exampleOf(trial: Trial): Promise<Example | undefined> {
  const { query, previous, faulty } = await ask(trial);
  const { corpus, run } = query;
  if (!run) return undefined;
  await readDiffs(query, previous);
  // Only functions were broken, which must not teach that nothing else ever is.
  const hits = previous.places.filter(({ unit }) => !corpus.isStretch(unit!));
  const units = hits.map(({ unit }) => unit!);
  const isRight = units.map((unit) => faulty.includes(corpus.functionOf(unit)!));

  const sources = await sourceLines(
    corpus,
    faulty.map((unit) => corpus.fileOf[unit]!),
  );
  const lines = faulty.map((unit) => {
    const chances = lineChances(
      loadShippedRanker("fast").lines,
      lineTable(query, unit, sources.get(corpus.fileOf[unit]!)!),
    );
    const edited = trial.lines?.[corpus.pathOf(unit)] ?? [];
    return {
      table: runLineTable(query, unit),
      offsets: chances.map((chance) => Math.log(chance + 1e-9)),
      isRight: Array.from(chances, (_, row) => edited.includes(corpus.unit(unit).startLine + row)),
    };
  });
  const { project, id, input, kind } = trial;
  return {
    ...{ project, id, input, kind, lines },
    isWritten: run.isWritten,
    places: { table: placeTable(query, hits), isRight, offsets: hits.map(({ score }) => score) },
    edits: run.changes && editTable(query, hits),
    owners: units.map((unit) => ({ file: corpus.fileOf[unit]!, class: hierarchyOf(corpus).classOf(unit) })),
    files: candidateFiles(previous).map(({ file, score, confidence }) => ({ file, score, confidence })),
  };
}
