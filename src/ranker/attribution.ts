import { groupBy, memoized } from "../base/memo.ts";
import type { Query } from "../evidence/query.ts";
import { type Finding, type Subject, WEAKER } from "../evidence/signal.ts";
import { Sparse } from "../evidence/sparse.ts";
import { meanRow, rowOf } from "../models/table.ts";
import { type Measured, signalOfColumn } from "./measure.ts";
import type { Ordering } from "./ordering.ts";
import type { Promoted } from "./pointers.ts";
import type { Ranked, Weighed } from "./ranking.ts";
import { closestRelative, RELATED } from "./relations.ts";
import { FUNCTIONS } from "./scoring.ts";
import type { CandidateList } from "./shortlist.ts";

/** Signals that move a score by less than this are shown together. */
const NEGLIGIBLE = 0.05;

/** Splits the scores of the units or of the files among the signals, and finds each signal's reason. */
export class Attribution {
  private readonly query: Query;
  private readonly measured: readonly Measured[];
  private readonly ordering: Ordering;
  private readonly list: CandidateList;
  private readonly scored: Promoted;
  private readonly isFile: boolean;
  /** A candidate that is average in every feature, and its score. */
  private readonly average: Float32Array;
  private readonly baseScore: number;
  /** By signal. */
  private readonly columns: ReadonlyMap<string, readonly number[]>;
  /** A place, its function and its class stand on one row, which is explained once. */
  private readonly explained = memoized((lines: readonly string[]) =>
    memoized((row: number) => this.explain(row, lines)),
  );

  constructor(query: Query, measured: readonly Measured[], ordering: Ordering, level: "units" | "files") {
    this.query = query;
    this.measured = measured;
    this.ordering = ordering;
    this.list = ordering.shortlist[level];
    this.scored = ordering.scored[level];
    this.isFile = level === "files";
    const { table, network } = this.scored;
    this.columns = groupBy([...table.names.keys()], (column) => signalOfColumn(table.names[column]!));
    this.average = meanRow({ ...table, rows: this.list.sourceCount || table.rows });
    this.baseScore = network.score(this.average);
  }

  /** How far a row stands above the average candidate. */
  scoreAt(row: number): number {
    return this.scored.scores[row]! - this.baseScore;
  }

  /** The weights of a row's evidence add up to its score. */
  explainer(row: number): Ranked["explain"] {
    return (lines) => this.explained(lines)(row);
  }

  /** The row's own unit, or a file's best place. */
  private unitAt(row: number): number {
    const { corpus } = this.query;
    const id = this.list.ids[row]!;
    if (!this.isFile) return id;
    return this.ordering.lists.places.find((place) => corpus.fileOf[place.id] === id)?.id ?? corpus.firstUnit(id);
  }

  private explain(row: number, lines: readonly string[]): Weighed[] {
    const { network, table, followed } = this.scored;
    const unit = this.unitAt(row);
    const bonus = followed?.row === row ? followed : undefined;
    const shares = network.attribute(rowOf(table, row), this.average);
    const weights = new Map<string, number>(bonus ? [[bonus.signal, bonus.weight]] : []);
    for (const [signal, columns] of this.columns) {
      let weight = weights.get(signal) ?? 0;
      for (let i = 0; i < columns.length; i++) weight += shares[columns[i]!]!;
      weights.set(signal, weight);
    }
    const target = { file: this.query.corpus.fileOf[unit]!, unit, isFile: this.isFile, lines };
    const evidence: Weighed[] = [];
    const minor = { signal: "other", weight: 0, reason: "slight and indirect effects, together" };
    for (const [signal, weight] of weights) {
      const finding = Math.abs(weight) < NEGLIGIBLE ? undefined : this.find(signal, weight, row, target, shares);
      if (finding) evidence.push({ ...finding, signal, weight });
      else minor.weight += weight;
    }
    return minor.weight === 0 ? evidence : [...evidence, minor];
  }

  private find(name: string, weight: number, row: number, target: Subject, shares: Float64Array): Finding | undefined {
    if (name === RELATED)
      return weight > 0 ? this.relative(row, shares) : { reason: "is unrelated to the other suspects" };
    if (name === FUNCTIONS) {
      const { name: best, startLine } = this.query.corpus.unit(target.unit);
      if (weight < 0) return { reason: "holds no suspicious code" };
      return best
        ? { reason: `its most suspicious code is ${best}`, lines: [startLine] }
        : { reason: "its top-level code is suspicious" };
    }
    const measured = this.measured.find(({ signal }) => signal.name === name)!;
    const finding = measured.explain(this.isFile ? { ...target, unit: this.bestUnit(measured, target) } : target);
    if (weight >= 0) return finding;
    // A weight is measured from the average candidate, so a fact that sounds favourable can still cost.
    return finding ? { ...finding, reason: finding.reason + WEAKER } : { reason: measured.signal.absent };
  }

  /** The unit of a file for which a signal speaks most. */
  private bestUnit({ features }: Measured, { file, unit }: Subject): number {
    const { corpus } = this.query;
    const first = corpus.firstUnit(file);
    const strengths = new Float64Array(corpus.firstUnit(file + 1) - first);
    for (const { level, values } of features) {
      if (level !== "unit" || typeof values === "function") continue;
      if (!(values instanceof Sparse)) for (let i = 0; i < strengths.length; i++) strengths[i]! += values[first + i]!;
      else
        values.entries.forEach((value, id) => {
          if (corpus.fileOf[id] === file) strengths[id - first]! += value;
        });
    }
    let best = unit - first;
    for (let i = 0; i < strengths.length; i++) if (strengths[i]! > strengths[best]!) best = i;
    return first + best;
  }

  private relative(row: number, shares: Float64Array): Finding | undefined {
    const { corpus } = this.query;
    const columns = this.columns.get(RELATED)!;
    const weighed = this.list.relations.map((relation, i) => ({ relation, share: shares[columns[i]!]! }));
    for (const { relation, share } of weighed.sort((a, b) => b.share - a.share)) {
      const relative = share > 0 ? closestRelative(relation, this.scored.shares, row) : undefined;
      if (relative === undefined) continue;
      const id = this.list.ids[relative]!;
      const name = this.isFile
        ? corpus.files[id]!.path
        : corpus.unit(id).name || `the top-level code of ${corpus.pathOf(id)}`;
      return { reason: `${relation.phrase} another suspect: ${name}` };
    }
    return undefined;
  }
}
