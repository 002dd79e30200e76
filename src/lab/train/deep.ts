import type { Encoder } from "../../models/encoder/encoder.ts";
import type { Ranker } from "../../models/ranker.ts";
import { likenessOf } from "../../pipelines/deep/likeness.ts";
import { rowsToRead, withMeaning } from "../../pipelines/deep/meaning.ts";
import { MEANING } from "../../pipelines/settings.ts";
import { scoreUnits } from "../../ranker/scoring.ts";
import { readReport } from "../../report/read.ts";
import { seeded } from "../dataset/random.ts";
import { summaryOf } from "./card.ts";
import { checkpoint } from "./checkpoint.ts";
import { type DocumentReader, documentReader } from "./documents.ts";
import { type Example, shortlistIn } from "./examples.ts";
import { gainsOf } from "./figures.ts";
import { fitLists, HYPERPARAMETERS, type Hyperparameters } from "./fit-lists.ts";
import { exactly } from "./packed-table.ts";
import { gatherExamples, limitedTo, projectsOf, workFile } from "./prepare.ts";
import { FOLDS, pausesBetweenFits, type Trained, type TrainRequest } from "./train.ts";
import { foldsOf, type HeldOutRanking, outside, rankHeldOut } from "./validation.ts";

const SCHEDULE = { epochs: 8, batch: 16, rate: 0.02, decay: 0.1 };
/** The issues that an encoder has not seen are few, so all that the ranker knew stays as it is. */
const CONTINUATION: Hyperparameters = {
  ...HYPERPARAMETERS,
  first: SCHEDULE,
  second: SCHEDULE,
  dropout: 0,
  only: MEANING,
};

export interface DeepRequest extends Omit<TrainRequest, "ablations"> {
  /** A ranker for `fast`. */
  readonly start: Ranker;
  /** It must not have been trained on these issues, or the ranker would trust it too much. */
  readonly encoder: Encoder;
}

/** The example with the encoder's scores as further columns, and with `start`'s ranking as its baseline. */
async function withEncoder(example: Example, read: DocumentReader, { start, encoder, signal }: DeepRequest) {
  const shortlist = shortlistIn(example);
  const rows = rowsToRead(shortlist, scoreUnits(start.units, shortlist).scores, encoder);
  const file = await workFile("likenesses", encoder.id, example.report, example.commit, rows);
  const likenesses = await checkpoint(file, async () =>
    likenessOf(encoder, readReport(example.report), await read(example, rows), { signal }),
  );
  const { units, files } = withMeaning(
    shortlist,
    likenesses.map((likeness, i) => ({ ...likeness, row: rows[i]! })),
  );
  return {
    ...example,
    units: { ...example.units, table: exactly(units.table) },
    files: { ...example.files, table: exactly(files.table) },
    baseline: rankHeldOut(start, example).ranks,
  };
}

/**
 * Teaches `start` to weigh an encoder's scores. If `start` has seen the issues, the card understates the gain, and a
 * calibration on them would be too confident. So it keeps the one that it has.
 */
export async function trainDeep(request: DeepRequest): Promise<Trained> {
  const { instances, clones, seed, limit, start, encoder: _, ...control } = request;
  const projects = await projectsOf({ instances, clones, limit }, control);
  const plain = await gatherExamples(limitedTo(limit, projects), start, control);
  const read = documentReader(projects);
  const examples: Example[] = [];
  for (const example of plain) {
    control.onProgress?.({ stage: "Reading with the encoder", done: examples.length, total: plain.length });
    examples.push(await withEncoder(example, read, request));
  }

  const folds = foldsOf(examples, FOLDS);
  const pause = pausesBetweenFits(folds.length, control);
  const fit = (own: readonly Example[]) => fitLists(own, CONTINUATION, seeded(seed), start);
  const rankings: HeldOutRanking[][] = [];
  for (const [held, own] of folds.entries()) {
    await pause();
    const models = fit(outside(folds, held));
    rankings.push(own.map((example) => rankHeldOut(models, example)));
  }
  const heldOut = rankings.flat();
  const gains = gainsOf(
    heldOut.map(({ ranks }) => ranks),
    heldOut.map(({ example }) => example.baseline),
  );
  return {
    ranker: { ...start, ...fit(examples) },
    card: {
      pipeline: "deep",
      seed,
      given: instances.length,
      ...summaryOf(rankings, start.calibration),
      ablations: [],
      gains,
    },
    projects,
    heldOut,
  };
}
