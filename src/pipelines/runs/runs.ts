// Ranks again with what changed, what ran and what the failed tests call. The learned ranker never sees those, since
// ordinary issues have none, so a small model of its own weighs them against that ranker's score.
import { groupBy } from "../../base/memo.ts";
import type { Query } from "../../evidence/query.ts";
import type { NetworkData } from "../../models/network.ts";
import { loadRunModel, type RunModel } from "../../models/run-model.ts";
import { VAGUE } from "../../ranker/rank.ts";
import { asOwner, classesOf, filesOf, functionsOf, type Ranked, type Ranking } from "../../ranker/ranking.ts";
import type { Stage } from "../stage.ts";
import { changed } from "./changed.ts";
import { suspectCommits } from "./commits.ts";
import { coverage } from "./coverage.ts";
import { failedTests } from "./failed-tests.ts";
import { calibrated, rescored, type Suspect, scoresOf, sharesOf } from "./rescore.ts";
import { editTable, fileTable, placeTable, runLineTable, withStanding } from "./tables.ts";

/** With a first place that has this chance, the report was clear enough after all. */
const CLEAR = 0.25;
const SIGNALS = new Map([failedTests, coverage, changed].map((signal) => [signal.name, signal]));

export const runReranking: Stage = {
  rank: (query, _, previous) => rankWithRun(query, previous, loadRunModel()),
};

/** First by what the run says, and then by what changed. */
function rankPlaces(query: Query, hits: readonly Ranked[], model: RunModel): Suspect[] {
  const { changes, isWritten } = query.run!;
  const find = (signal: string, { unit }: Ranked) => SIGNALS.get(signal)!.measure(query)!.explain(unit!);
  const suspects = rescored(hits, placeTable(query, hits), model.places, find);
  if (!changes) return suspects;
  return rescored(suspects, withStanding(editTable(query, suspects), sharesOf(suspects), isWritten), model.edits, find);
}

/** Of a wide range, only the diffs of the ranker's best files are read. */
export async function readDiffs({ run }: Query, { places }: Ranking): Promise<void> {
  await run!.changes?.read(places.map(({ file }) => file));
}

/** The files that the ranker listed, and those of its other places, which go last. */
export function candidateFiles({ files, places }: Ranking): Ranked[] {
  const listed = new Set(files.map(({ file }) => file));
  const others = filesOf(places).filter(({ file }) => !listed.has(file));
  const score = Math.min(0, files.at(-1)?.score ?? 0);
  const explain = () => [{ signal: "other", weight: score, reason: "the report's words do not lead to this file" }];
  return [...files, ...others.map(({ file }) => ({ file, score, confidence: null, explain }))];
}

function rankFiles(query: Query, previous: Ranking, places: readonly Suspect[], model: NetworkData): Suspect[] {
  const { corpus, run } = query;
  const files = candidateFiles(previous).filter(({ file }) => corpus.listOf(file) === "files");
  const members = groupBy(places, ({ file }) => String(file));
  // A file without places keeps the chance that the ranker gave it.
  const shareOf = ({ file, confidence }: Ranked) =>
    members.get(String(file))?.reduce((sum, { share }) => sum + share, 0) ?? confidence ?? 0;
  const table = fileTable(
    files.map(({ score }) => score),
    files.map(shareOf),
    run!.isWritten,
  );
  return rescored(files, table, model, (_, { file }, lines) => {
    const [best] = members.get(String(file)) ?? [];
    if (!best) return { reason: "the run says nothing against it" };
    const ofRun = best.explain(lines).filter(({ signal }) => SIGNALS.has(signal));
    const [strongest] = ofRun.sort((a, b) => b.weight - a.weight);
    const name = corpus.unit(best.unit!).name || "its top-level code";
    return strongest
      ? { ...strongest, reason: `${name}: ${strongest.reason}` }
      : { reason: `its most suspicious code is ${name}` };
  });
}

export async function rankWithRun(query: Query, previous: Ranking, model: RunModel): Promise<Ranking> {
  const { corpus } = query;
  const { isWritten, changes } = query.run!;
  await readDiffs(query, previous);
  const places = calibrated(rankPlaces(query, previous.places, model), model.calibration.places, isWritten).map(
    (place) => ({
      ...place,
      lineBonus: () => scoresOf(model.lines, runLineTable(query, place.unit!)),
    }),
  );

  const classes = Array.from(classesOf(corpus, places), ([unit, member]) => ({
    ...member,
    ...asOwner(corpus, unit, member),
  }));
  const isClear = (places[0]?.confidence ?? 0) >= CLEAR;
  const commits = changes && (await suspectCommits(query, changes, places));
  return {
    ...previous,
    places,
    functions: functionsOf(corpus, places),
    classes: calibrated(classes, model.calibration.classes, isWritten),
    files: calibrated(rankFiles(query, previous, places, model.files), model.calibration.files, isWritten),
    warnings: previous.warnings?.filter((warning) => warning !== VAGUE || !isClear),
    ...(commits?.length && { commits }),
  };
}
