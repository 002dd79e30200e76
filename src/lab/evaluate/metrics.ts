import { parsePlace } from "../dataset/instance.ts";

/** Paths and `path:name` places. In a prediction they are best first. */
export interface RankedLabels {
  readonly files: readonly string[];
  readonly functions: readonly string[];
}

/** Those of the published benchmarks. `derivedFile` is the list of files that SweRank's paper reads off the best functions. */
type PublishedLevel = "file" | "derivedFile" | "module" | "function";
/** These go by all that a fix edited. Runs that were saved before there were places lack them. */
type EditLevel = "place" | "line" | "editedFile";
type Level = PublishedLevel | EditLevel;

/** How many places are right, and the ranks from 1, ascending, of those that were returned. */
export interface Found {
  readonly gold: number;
  readonly ranks: readonly number[];
}

export type Judgement = Readonly<Record<PublishedLevel, Found> & Partial<Record<EditLevel, Found>>>;

/** The paper reads files and modules off this many functions. */
const DERIVED_FROM = 100;

/** IQLoc returns this many files. */
const SHORT_LIST = 10;

export function filesOf(functions: readonly string[]): string[] {
  return [...new Set(functions.map((place) => parsePlace(place).path))];
}

/** A module is the first name after the file: a class or a top-level function. */
function moduleOf(place: string): string {
  const { path, name } = parsePlace(place);
  return `${path}:${name.split(".")[0]}`;
}

function find(ranked: readonly string[], gold: readonly string[]): Found {
  const wanted = new Set(gold);
  const ranks = [...new Set(ranked)].flatMap((place, index) => (wanted.has(place) ? [index + 1] : []));
  return { gold: wanted.size, ranks };
}

export function judge(prediction: RankedLabels, gold: RankedLabels): Judgement {
  const best = [...new Set(prediction.functions)].slice(0, DERIVED_FROM);
  return {
    file: find(prediction.files, gold.files),
    derivedFile: find(filesOf(best), filesOf(gold.functions)),
    module: find(best.map(moduleOf), gold.functions.map(moduleOf)),
    function: find(prediction.functions, gold.functions),
  };
}

export interface Metric {
  readonly name: string;
  readonly level: Level;
  /** Whether an issue scores 0 or 1, so that the mean is a share. */
  readonly binary: boolean;
  readonly score: (found: Found) => number;
}

const within = ({ ranks }: Found, k: number) => ranks.filter((rank) => rank <= k);
const precisionSum = (ranks: readonly number[]) => ranks.reduce((sum, rank, index) => sum + (index + 1) / rank, 0);
const reciprocal = (ranks: readonly number[]) => 1 / (ranks[0] ?? Infinity);

/** Whether the first `k` hold all that is right, or nothing else. */
export const accuracyAt = (k: number) => (found: Found) => Number(within(found, k).length >= Math.min(found.gold, k));
/** Whether they hold anything that is right. */
export const hitAt = (k: number) => (found: Found) => Number(within(found, k).length > 0);
export const averagePrecision = ({ ranks, gold }: Found) => precisionSum(ranks) / gold;
export const reciprocalRank = ({ ranks }: Found) => reciprocal(ranks);

function accuracies(level: Level, label: string, depths: number[]): Metric[] {
  return depths.map((k) => ({
    name: `${label} Acc@${k}`,
    level,
    binary: true,
    score: accuracyAt(k),
  }));
}

function fileMetric(name: string, score: Metric["score"], binary = false): Metric {
  return { name: `file ${name}`, level: "file", binary, score };
}

export const MEAN_AVERAGE_PRECISION = fileMetric("MAP", averagePrecision);

function hitRates(level: Level, label: string, depths: number[]): Metric[] {
  return depths.map((k) => ({ name: `${label} HIT@${k}`, level, binary: true, score: hitAt(k) }));
}

export const METRICS: readonly Metric[] = [
  ...hitRates("place", "place", [1, 5, 10]),
  { name: "place MRR", level: "place", binary: false, score: reciprocalRank },
  ...hitRates("line", "line", [5]),
  ...hitRates("editedFile", "edited file", [1]),
  ...accuracies("function", "function", [1, 5, 10, 15, 100, 500]),
  { name: "function recall", level: "function", binary: false, score: ({ ranks, gold }) => ranks.length / gold },
  ...accuracies("module", "module", [5, 10, 15]),
  ...accuracies("file", "file", [1, 3, 5, 10]),
  ...accuracies("derivedFile", "derived file", [1, 3, 5, 10]),
  ...[1, 5, 10].map((k) => fileMetric(`HIT@${k}`, hitAt(k), true)),
  MEAN_AVERAGE_PRECISION,
  fileMetric(`MAP@${SHORT_LIST}`, (found) => precisionSum(within(found, SHORT_LIST)) / found.gold),
  fileMetric(`MAP@${SHORT_LIST} over hits`, (found) => {
    const hits = within(found, SHORT_LIST);
    return precisionSum(hits) / Math.max(1, hits.length);
  }),
  fileMetric("MRR", reciprocalRank),
  fileMetric(`MRR@${SHORT_LIST}`, (found) => reciprocal(within(found, SHORT_LIST))),
];

/** The scores of the issues that have labels at the metric's level. */
export function scoresOf(metric: Metric, judgements: readonly Judgement[]): number[] {
  return judgements.flatMap(({ [metric.level]: found }) => (found?.gold ? [metric.score(found)] : []));
}
