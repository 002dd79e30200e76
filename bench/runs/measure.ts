import { groupBy } from "../../src/base/memo.ts";
import type { Query } from "../../src/evidence/query.ts";
import { seeded, shuffled } from "../../src/lab/dataset/random.ts";
import { mean, pairedDifference, wilson } from "../../src/lab/evaluate/statistics.ts";
import type { RunModel } from "../../src/models/run-model.ts";
import { rankWithRun } from "../../src/pipelines/runs/runs.ts";
import type { Ranking } from "../../src/ranker/ranking.ts";
import type { Row } from "../table.ts";
import { ask } from "./ask.ts";
import type { Input, Trial } from "./trials.ts";

/** Ranks are from 1, and `Infinity` for what is not listed. */
interface Ranks {
  /** Of the best and of the worst faulty function, and of the best faulty file. */
  readonly first: number;
  readonly last: number;
  readonly file: number;
}

export interface Outcome extends Pick<Trial, "project" | "id" | "kind" | "input"> {
  readonly hasRun: boolean;
  readonly ranks: Ranks;
  /** By the learned ranker, from the report alone. */
  readonly plain?: Ranks;
  readonly ochiai?: number;
  readonly culprit: number;
  readonly confidence: number;
}

const rankIn = <T>(list: readonly T[], isRight: (item: T) => boolean) => list.findIndex(isRight) + 1 || Infinity;

function ranksIn({ corpus }: Query, { functions, files }: Ranking, faulty: readonly number[]): Ranks {
  const ranks = faulty.map((wanted) => rankIn(functions, ({ unit }) => unit === wanted));
  const file = rankIn(files, (hit) => faulty.some((unit) => corpus.fileOf[unit] === hit.file));
  return { first: Math.min(...ranks), last: faulty.length > 0 ? Math.max(...ranks) : Infinity, file };
}

/** Each function has the value of its most suspicious line, and ties fall by chance. */
function ochiaiRank({ corpus, run }: Query, faulty: readonly number[]): number | undefined {
  if (!run?.spectrum) return undefined;
  const suspects = Array.from(run.spectrum.executed, ([unit, { lines }]) => ({
    unit,
    value: Math.max(...lines.values()),
  }));
  const order = shuffled(suspects, seeded(1)).sort((a, b) => b.value - a.value);
  return rankIn([...new Set(order.map(({ unit }) => corpus.functionOf(unit)))], (unit) => faulty.includes(unit!));
}

/** These are compared with the same report on the same files, and the others with the bare log or issue. */
const OWN_BASELINE: readonly Input[] = ["log", "issue, unrelated edits", "regression report"];

export async function outcomeOf(trial: Trial, model: RunModel): Promise<Outcome> {
  const { project, id, kind, input } = trial;
  const { query, previous, faulty, plain } = await ask(trial);
  const ranking = query.run ? await rankWithRun(query, previous, model) : previous;
  return {
    ...{ project, id, kind, input },
    hasRun: query.run !== undefined,
    ranks: ranksIn(query, ranking, faulty),
    plain: OWN_BASELINE.includes(input) ? ranksIn(query, await plain(), faulty) : undefined,
    ochiai: ochiaiRank(query, faulty),
    culprit: rankIn(ranking.commits ?? [], (commit) => commit.id === trial.culprit),
    confidence: ranking.functions[0]?.confidence ?? 0,
  };
}

interface Figure {
  readonly input: Input;
  readonly name: string;
  /** Whether an outcome counts as right, and whether each thing that it is compared with does. */
  readonly isRight: (outcome: Outcome) => boolean;
  readonly against?: Readonly<Record<string, (outcome: Outcome, other: (input: Input) => Outcome) => boolean>>;
}

function ofLog(input: Input, depth: number, against: Figure["against"] = {}): Figure {
  return {
    input,
    name: depth === 1 ? "a right function first" : `a right function in ${depth}`,
    isRight: ({ ranks }) => ranks.first <= depth,
    against: {
      "Words alone": (_, other) => other("log").plain!.first <= depth,
      "Log alone": (_, other) => other("log").ranks.first <= depth,
      ...against,
    },
  };
}

function ofIssue(input: Input, name: string, isRight: (ranks: Ranks) => boolean): Figure {
  const alone = (outcome: Outcome, other: (input: Input) => Outcome) => isRight(outcome.plain ?? other("issue").ranks);
  return { input, name, isRight: ({ ranks }) => isRight(ranks), against: { "Words alone": alone } };
}

const ISSUE_INPUTS: readonly Input[] = [
  "issue, coverage",
  "issue, failing coverage",
  "issue, unrelated edits",
  "regression report",
];
const byOchiai = { Ochiai: ({ ochiai }: Outcome) => ochiai! <= 10 };
const FIGURES: readonly Figure[] = [
  ofLog("log, edits", 1),
  ofLog("log, since", 5),
  { input: "log, since", name: "the culprit in 3 commits", isRight: ({ culprit }) => culprit <= 3 },
  ofLog("log, coverage", 10, byOchiai),
  ofLog("log, failing coverage", 10, byOchiai),
  ofLog("log", 10),
  ofLog("log, unrelated edits", 10),
  ...ISSUE_INPUTS.flatMap((input) => [
    ofIssue(input, "function Acc@10", ({ last }) => last <= 10),
    ofIssue(input, "a right function first", ({ first }) => first === 1),
    ofIssue(input, "a right file first", ({ file }) => file === 1),
  ]),
];

/** The other inputs are only for fitting. */
export const isMeasured = ({ input }: Trial) => input === "issue" || FIGURES.some((figure) => figure.input === input);

const percent = (share: number) => (100 * share).toFixed(1);

/** Each figure with its 95% interval, and then the figures of logs by project and by kind of break. */
export function rowsOf(outcomes: readonly Outcome[]): Row[] {
  const byKey = new Map(outcomes.map((outcome) => [`${outcome.project} ${outcome.id} ${outcome.input}`, outcome]));
  const counted = ({ input }: Figure) =>
    outcomes.filter((one) => one.input === input && (one.hasRun || input !== "regression report"));
  const overall = FIGURES.filter((figure) => counted(figure).length > 0).map((figure): Row => {
    const own = counted(figure);
    const hits = own.map((outcome) => Number(figure.isRight(outcome)));
    const { value, low, high } = wilson(hits);
    const baselines = Object.entries(figure.against ?? {}).map(([name, isRight]) => {
      const theirs = own.map((one) => Number(isRight(one, (input) => byKey.get(`${one.project} ${one.id} ${input}`)!)));
      return [name, `${percent(mean(theirs))} (p ${pairedDifference(hits, theirs).p.toFixed(3)})`];
    });
    const reached = `${percent(value)} (${percent(low)} to ${percent(high)})`;
    const cells = { Input: figure.input, Measure: figure.name, Runs: String(own.length), Reached: reached };
    return { table: "Figures", cells: { ...cells, ...Object.fromEntries(baselines) } };
  });
  const parts = (["project", "kind"] as const).flatMap((key) =>
    [
      ...groupBy(
        outcomes.filter(({ input }) => input.startsWith("log")),
        (outcome) => outcome[key],
      ).keys(),
    ].map((part) => {
      const cells = FIGURES.slice(0, 4).map((figure) => {
        const own = counted(figure).filter((outcome) => outcome[key] === part);
        return [`${figure.input}: ${figure.name}`, `${own.filter(figure.isRight).length} of ${own.length}`];
      });
      return { table: `By ${key}`, cells: { [key]: part, ...Object.fromEntries(cells) } };
    }),
  );
  const calibration = Array.from(
    groupBy(
      outcomes.filter(({ hasRun }) => hasRun),
      ({ input }) => input,
    ),
    ([input, own]) => ({
      table: "Confidence of the first function",
      cells: {
        Input: input,
        Runs: String(own.length),
        Claimed: percent(mean(own.map(({ confidence }) => confidence))),
        Right: percent(mean(own.map(({ ranks }) => Number(ranks.first === 1)))),
      },
    }),
  );
  return [...overall, ...parts, ...calibration];
}
