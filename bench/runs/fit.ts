// Fits the run model. Its parts are linear: a few hundred runs teach no more than that.
import { seeded } from "../../src/lab/dataset/random.ts";
import { type Loss, listwiseLoss, logisticLoss, type RowGroup } from "../../src/lab/train/gradient.ts";
import { optimize, type Schedule } from "../../src/lab/train/optimizer.ts";
import { Network, type NetworkData, softmax } from "../../src/models/network.ts";
import type { RunModel } from "../../src/models/run-model.ts";
import { rowOf, type Table } from "../../src/models/table.ts";
import { scoresOf } from "../../src/pipelines/runs/rescore.ts";
import { chanceTable, fileTable, withStanding } from "../../src/pipelines/runs/tables.ts";
import type { Choice, Example } from "./examples.ts";

const SCHEDULE: Schedule = { epochs: 20, batch: 16, rate: 0.1, decay: 0 };
/** How strongly a weight is drawn to zero, where it leaves the ranker's order alone. Chosen across training projects. */
const RIDGE = { places: 5, others: 1, chances: 0.1 };
/** Chances are fitted on the hits that users see. */
const CALIBRATED_HITS = 20;

interface Lesson {
  readonly table: Table;
  readonly rows: readonly number[];
  readonly loss: Loss;
}

/** Half the squared weights, times `strength`. The optimizer's own decay would spare the rare features, which need it most. */
function ridge(width: number, strength: number): RowGroup {
  // The first row is all zeros and scores the bias, and each other row adds one weight to that.
  const rows = Array.from({ length: width + 1 }, (_, row) =>
    Float32Array.from({ length: width }, (_, i) => Number(i + 1 === row)),
  );
  const loss: Loss = (scores) => {
    const slopes = scores.map((score) => strength * (score - scores[0]!));
    const value = slopes.reduce((sum, slope) => sum + slope ** 2 / strength / 2, 0);
    slopes[0] = -slopes.reduce((sum, slope) => sum + slope, 0);
    return { value, slopes };
  };
  return { rows, loss };
}

/** Tables differ in their columns, and a missing one is all zeros. */
function fitLinear(lessons: readonly Lesson[], strength: number): NetworkData {
  const names = [...new Set(lessons.flatMap(({ table }) => table.names))].sort();
  const groups = lessons.map(({ table, rows, loss }) => {
    const columns = names.map((name) => table.names.indexOf(name));
    const spread = (row: Float32Array) => Float32Array.from(columns, (column) => row[column] ?? 0);
    return { rows: rows.map((row) => spread(rowOf(table, row))), loss };
  });
  const network = new Network(names, 0);
  const penalty = ridge(names.length, strength / lessons.length);
  optimize(network, groups, (group) => [group, penalty], SCHEDULE, seeded(1));
  return network.toData();
}

function fitChoices(choices: readonly Choice[], strength = RIDGE.others): NetworkData {
  const lessons = choices.flatMap(({ table, isRight, offsets }) => {
    const rows = [...isRight.keys()].sort((a, b) => Number(isRight[b]) - Number(isRight[a]));
    const positives = isRight.filter(Boolean).length;
    const listwise = listwiseLoss(positives, [], 1);
    const loss: Loss = (scores) => listwise(scores.map((score, i) => score + offsets[rows[i]!]!));
    return positives > 0 ? { table, rows, loss } : [];
  });
  return fitLinear(lessons, strength);
}

const scored = ({ table, offsets }: Choice, model: NetworkData) =>
  scoresOf(model, table).map((score, row) => score + offsets[row]!);

/** The choice that is left once the run has had its say, if it is known what changed. */
function editChoice({ places, edits, isWritten }: Example, model: NetworkData): Choice | undefined {
  const offsets = scored(places, model);
  return edits && { table: withStanding(edits, softmax(offsets), isWritten), isRight: places.isRight, offsets };
}

export function fitPlaces(examples: readonly Example[]): Pick<RunModel, "places" | "edits"> {
  // The same log with and without changes would count twice.
  const places = fitChoices(
    examples.flatMap((example) => (example.input.match(/since|edits/) ? [] : example.places)),
    RIDGE.places,
  );
  return { places, edits: fitChoices(examples.flatMap((example) => editChoice(example, places) ?? [])) };
}

export function judgedPlaces(example: Example, { places, edits }: Pick<RunModel, "places" | "edits">): Judged {
  const choice = editChoice(example, places);
  return choice ? judged(example, choice, edits) : judged(example, example.places, places);
}

interface Judged {
  readonly isWritten: boolean;
  readonly hits: readonly { readonly share: number; readonly isRight: boolean }[];
}

function fitChances(lists: readonly Judged[]): NetworkData {
  const lessons = lists.map(({ isWritten, hits }) => {
    const seen = hits.toSorted((a, b) => b.share - a.share).slice(0, CALIBRATED_HITS);
    const table = chanceTable(
      seen.map(({ share }) => share),
      isWritten,
    );
    return {
      table,
      rows: [...seen.keys()],
      loss: logisticLoss(
        seen.map(({ isRight }) => Number(isRight)),
        1,
      ),
    };
  });
  return fitLinear(lessons, RIDGE.chances);
}

const judged = ({ isWritten }: Example, choice: Choice, model: NetworkData): Judged => ({
  isWritten,
  hits: Array.from(softmax(scored(choice, model)), (share, row) => ({ share, isRight: choice.isRight[row]! })),
});

function fileChoice({ owners, files, isWritten }: Example, { hits }: Judged): Choice {
  const members = files.map(({ file }) => hits.filter((_, row) => owners[row]!.file === file));
  const shares = members.map((own, i) =>
    own.length > 0 ? own.reduce((sum, { share }) => sum + share, 0) : (files[i]!.confidence ?? 0),
  );
  const offsets = files.map(({ score }) => score);
  const table = fileTable(offsets, shares, isWritten);
  return { table, offsets, isRight: members.map((own) => own.some(({ isRight }) => isRight)) };
}

/** A class has the share of its best member. */
function classesOf({ owners, isWritten }: Example, { hits }: Judged): Judged {
  const classes = new Map<number, { share: number; isRight: boolean }>();
  for (const [row, { class: owner }] of owners.entries()) {
    if (owner === undefined) continue;
    const [{ share, isRight }, known] = [hits[row]!, classes.get(owner)];
    classes.set(owner, { share: Math.max(share, known?.share ?? 0), isRight: isRight || Boolean(known?.isRight) });
  }
  return { isWritten, hits: [...classes.values()] };
}

export function fitRunModel(examples: readonly Example[]): RunModel {
  const ofPlaces = fitPlaces(examples);
  const ranked = examples.map((example) => judgedPlaces(example, ofPlaces));
  const fileChoices = examples.map((example, i) => fileChoice(example, ranked[i]!));
  const files = fitChoices(fileChoices);
  const calibration = {
    places: fitChances(ranked),
    classes: fitChances(examples.map((example, i) => classesOf(example, ranked[i]!))),
    files: fitChances(examples.map((example, i) => judged(example, fileChoices[i]!, files))),
  };
  return { ...ofPlaces, files, lines: fitChoices(examples.flatMap(({ lines }) => lines)), calibration };
}
