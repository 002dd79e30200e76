// What the run model reads. A column is named `signal/feature`.
import { isInSource, locatedFrames } from "../../evidence/locate-frames.ts";
import type { Query } from "../../evidence/query.ts";
import { softmax } from "../../models/network.ts";
import { type Column, rowOf, type Table, tableOf, widen } from "../../models/table.ts";
import type { Ranked } from "../../ranker/ranking.ts";
import { changed } from "./changed.ts";
import { coverage, exclusiveLines } from "./coverage.ts";
import { failedTests } from "./failed-tests.ts";
import type { RunSignal } from "./signal.ts";

/** The learned ranker's score, which the model scales. */
export const RANKER = "ranker";
const PLACES = "places";
/** Scores span about this much, and the other inputs about one. */
const SCORE_SCALE = 4;
/** A smaller share is as good as none. */
const LEAST_SHARE = 1e-6;

/** Tells apart the shares near one, which their logarithm does not. */
const certaintyOf = (share: number) => -Math.log(1.01 - share);

function rankerColumns(scores: readonly number[], isWritten: boolean): Column[] {
  const values = scores.map((score) => score / SCORE_SCALE);
  return [{ name: `${RANKER}/${isWritten ? "ofIssue" : "ofLog"}`, values }];
}

function signalColumns(query: Query, signal: RunSignal, hits: readonly Ranked[]): Column[] {
  return Object.entries(signal.measure(query)?.features ?? {}).map(([feature, measure]) => ({
    name: `${signal.name}/${feature}`,
    values: hits.map(({ unit }) => measure(unit!)),
  }));
}

/** What the failing run says of the ranker's places. */
export function placeTable(query: Query, hits: readonly Ranked[]): Table {
  const scores = hits.map(({ score }) => score);
  const columns = [failedTests, coverage].flatMap((signal) => signalColumns(query, signal, hits));
  // The ranker is to be trusted more where it is sure, and where a trace leads into the code.
  const shares = softmax(Float64Array.from(scores));
  const hasFrames = locatedFrames(query).some((frame) => isInSource(query.corpus, frame));
  return tableOf(hits.length, [
    ...rankerColumns(scores, query.run!.isWritten),
    { name: `${RANKER}/whereSure`, values: scores.map((score, row) => (shares[row]! * score) / SCORE_SCALE) },
    { name: `${RANKER}/withFrames`, values: scores.map((score) => (hasFrames ? score / SCORE_SCALE : 0)) },
    ...columns,
  ]);
}

export const editTable = (query: Query, hits: readonly Ranked[]) =>
  tableOf(hits.length, signalColumns(query, changed, hits));

/**
 * An `editTable` with how the edited places stand so far. The fault likely lies among them however little they stand
 * out, so together they make up for what they trail by. No fixed bonus could do that for every report.
 */
export function withStanding(edits: Table, shares: ArrayLike<number>, isWritten: boolean): Table {
  const column = edits.names.indexOf(`${changed.name}/edited`);
  const edited = Array.from(shares, (_, row) => rowOf(edits, row)[column]!);
  const together = edited.reduce((sum, is, row) => sum + is * shares[row]!, LEAST_SHARE);
  const logOf = (share: number) => Math.log(Math.min(1, share + LEAST_SHARE)) / SCORE_SCALE;
  const trailing = edited.map((is) => -is * logOf(together));
  return widen(edits, [
    { name: `${changed.name}/trailing`, values: trailing },
    { name: `${changed.name}/trailingForIssue`, values: trailing.map((value) => (isWritten ? value : 0)) },
    { name: `${changed.name}/amongEdited`, values: edited.map((is, row) => is * logOf(shares[row]! / together)) },
  ]);
}

/** `shares` are those of each file's places together. */
export function fileTable(scores: readonly number[], shares: readonly number[], isWritten: boolean): Table {
  const values = shares.map((share) => Math.log(Math.max(share, LEAST_SHARE) / LEAST_SHARE));
  return tableOf(scores.length, [
    ...rankerColumns(scores, isWritten),
    { name: `${PLACES}/${isWritten ? "ofIssue" : "ofLog"}`, values },
    { name: `${PLACES}/certainty`, values: shares.map(certaintyOf) },
  ]);
}

/** A row for each line of a place. */
export function runLineTable({ corpus, run }: Query, unit: number): Table {
  const { startLine, endLine } = corpus.unit(unit);
  const numbers = Array.from({ length: endLine - startLine + 1 }, (_, i) => startLine + i);
  const executed = run!.spectrum?.executed.get(unit);
  const edited = run!.changes?.edited.get(unit)?.lines ?? [];
  const among = (name: string, lines: Iterable<number> = []) => {
    const marked = new Set(lines);
    return { name, values: numbers.map((line) => Number(marked.has(line))) };
  };
  return tableOf(numbers.length, [
    among("edited", edited),
    among(
      "besideEdit",
      edited.flatMap((line) => [line - 1, line + 1]),
    ),
    among("ran", executed?.lines.keys()),
    among("missed", executed?.missed),
    among("onlyWhenFailing", executed && run!.spectrum!.hasPassing ? exclusiveLines(executed) : []),
  ]);
}

/** With positive weights, a greater share always has a greater chance. */
export function chanceTable(shares: readonly number[], isWritten: boolean): Table {
  return tableOf(shares.length, [
    { name: "logShare", values: shares.map((share) => Math.log(share + LEAST_SHARE) / SCORE_SCALE) },
    { name: "certainty", values: shares.map((share) => certaintyOf(share)) },
    { name: "isWritten", values: shares.map(() => Number(isWritten)) },
  ]);
}
