import { groupBy } from "../../base/memo.ts";
import type { Finding } from "../../evidence/signal.ts";
import { Network, type NetworkData, sigmoid, softmax } from "../../models/network.ts";
import { rowOf, type Table } from "../../models/table.ts";
import { byScore, type Ranked, type Weighed } from "../../ranker/ranking.ts";
import { chanceTable, RANKER } from "./tables.ts";

export interface Suspect extends Ranked {
  /** Of its list's suspicion. */
  readonly share: number;
}

export const sharesOf = (suspects: readonly Suspect[]) => suspects.map(({ share }) => share);

export const scoresOf = (model: NetworkData, table: Table) => Network.from(model, table.names).scoreAll(table);

/** A fact that sounds favourable can still cost. */
function weighed(finding: Finding, signal: string, weight: number): Weighed {
  const reason = weight < 0 ? `${finding.reason}, which counts against it here` : finding.reason;
  return { ...finding, reason, signal, weight };
}

/**
 * Adds the score of each hit's row to its own, and `find` gives the reason for each signal's part. The part of the
 * ranker's score itself scales the ranker's evidence.
 */
export function rescored(
  hits: readonly Ranked[],
  table: Table,
  model: NetworkData,
  find: (signal: string, hit: Ranked, lines: readonly string[]) => Finding,
): Suspect[] {
  const network = Network.from(model, table.names);
  const signals = groupBy([...table.names.keys()], (column) => table.names[column]!.split("/")[0]!);
  const blank = new Float32Array(table.names.length);
  const origin = network.score(blank);
  const scores = network.scoreAll(table).map((score, row) => score - origin + hits[row]!.score);
  const shares = softmax(scores);

  const explainer = (hit: Ranked, row: number) => (lines: readonly string[]) => {
    const parts = network.attribute(rowOf(table, row), blank);
    const weightOf = (signal: string) => (signals.get(signal) ?? []).reduce((sum, column) => sum + parts[column]!, 0);
    const scale = 1 + (hit.score && weightOf(RANKER) / hit.score);
    const own = [...signals.keys()].filter((signal) => signal !== RANKER && weightOf(signal) !== 0);
    return [
      ...hit.explain(lines).map((evidence) => ({ ...evidence, weight: evidence.weight * scale })),
      ...own.map((signal) => weighed(find(signal, hit, lines), signal, weightOf(signal))),
    ];
  };
  return hits
    .map((hit, row) => ({ ...hit, score: scores[row]!, share: shares[row]!, explain: explainer(hit, row) }))
    .sort(byScore);
}

export function calibrated(suspects: readonly Suspect[], model: NetworkData, isWritten: boolean): Suspect[] {
  const logits = scoresOf(model, chanceTable(sharesOf(suspects), isWritten));
  return suspects.map((suspect, i) => ({ ...suspect, confidence: sigmoid(logits[i]!) }));
}
