import { searchersOf } from "../../evidence/matches.ts";
import type { Query } from "../../evidence/query.ts";
import { termsOfReport } from "../../evidence/query-terms.ts";
import { wordTable } from "../../evidence/word-weights.ts";
import { WORD_TARGETS, type WordModel, type WordTarget } from "../../models/ranker.ts";
import { rowOf, type Table } from "../../models/table.ts";
import { readReport } from "../../report/read.ts";
import type { Random } from "../dataset/random.ts";
import type { Edits } from "./edits.ts";
import { logisticLoss } from "./gradient.ts";
import type { Project } from "./issues.ts";
import { optimize, randomNetwork } from "./optimizer.ts";

/** A term in the reports of fewer projects is one project's own, not background. */
const MIN_PROJECTS = 5;
const HIDDEN = 15;
const SCHEDULE = { epochs: 12, batch: 8, rate: 0.02, decay: 0.01 };

/** The terms of one report, with the share of the edited places that hold each. */
export interface WordExample {
  readonly table: Table;
  readonly targets: Readonly<Record<WordTarget, Float32Array>>;
}

/** The share of reports with each common term, each project counting alike. It uses no labels. */
export function backgroundOf(projects: readonly Project[]): Record<string, number> {
  const totals = new Map<string, { share: number; projects: number }>();
  for (const { issues } of projects) {
    const counts = new Map<string, number>();
    for (const { instance } of issues) {
      const terms = instance.problem_statement.trim() ? termsOfReport(readReport(instance.problem_statement)) : [];
      for (const { text } of terms) counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    for (const [text, count] of counts) {
      const total = totals.get(text) ?? { share: 0, projects: 0 };
      totals.set(text, { share: total.share + count / issues.length / projects.length, projects: total.projects + 1 });
    }
  }
  return Object.fromEntries(
    [...totals]
      .filter(([text, total]) => total.projects >= MIN_PROJECTS && /^[a-z]+$/.test(text))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([text, { share }]) => [text, Number(share.toPrecision(2))]),
  );
}

export function wordExampleOf(
  query: Query,
  { places }: Edits,
  background: WordModel["background"],
): WordExample | undefined {
  const { corpus } = query;
  const edited = [...places.keys()];
  if (edited.length === 0) return undefined;
  const { body, name, owner, path } = searchersOf(query);
  const inPlace = (unit: number, term: string) =>
    owner.match(term).members.includes(unit) || path.match(term).members.includes(corpus.fileOf[unit]!);
  const shares = (holds: (unit: number, term: string) => boolean) =>
    Float32Array.from(
      termsOfReport(query.report),
      ({ text }) => edited.filter((unit) => holds(unit, text)).length / edited.length,
    );
  return {
    table: wordTable(query, background),
    targets: {
      body: shares((unit, term) => body.match(term).members.includes(unit) || inPlace(unit, term)),
      name: shares((unit, term) => name.match(term).members.includes(unit)),
      place: shares(inPlace),
    },
  };
}

export function fitWords(
  examples: readonly WordExample[],
  background: WordModel["background"],
  random: Random,
): WordModel {
  const networks = WORD_TARGETS.map((target) => {
    const network = randomNetwork(examples[0]?.table.names ?? [], examples.length > 0 ? HIDDEN : 0, random);
    const groupsOf = ({ table, targets }: WordExample) => {
      const rows = Array.from(targets[target], (_, row) => rowOf(table, row));
      return [{ rows, loss: logisticLoss(targets[target], 1 / Math.sqrt(table.rows + 1)) }];
    };
    optimize(network, examples, groupsOf, SCHEDULE, random);
    return [target, network.toData()];
  });
  return { networks: Object.fromEntries(networks), background };
}
