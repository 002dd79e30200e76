// Where in a place the edit falls: a small network scores each line, as the ranker scores each place.
import type { Query } from "../evidence/query.ts";
import { tellingTerms } from "../evidence/shared-words.ts";
import type { Subject } from "../evidence/signal.ts";
import { Network, type NetworkData, softmax } from "../models/network.ts";
import { type Column, type Table, tableOf } from "../models/table.ts";
import { termsOf } from "../text/terms.ts";
import { measure } from "./measure.ts";

export const FOCUS_LINES = 5;
/** Edits come in runs, so the neighbour of a marked line adds less than its own chance. */
const NEIGHBOUR_DISCOUNT = 0.5;
/** The rest of a longer line is data. */
const READ_COLUMNS = 300;
/** The signals whose reasons name exact lines. */
const POINTING_SIGNALS = ["diff", "path", "frame", "message", "phrase", "flag", "mention"];

const SHAPES: Record<string, RegExp> = {
  blank: /^$/,
  punctuation: /^(?:\W+|end)$/,
  comment: /^(?:\/\/|\/\*|\*|#(?!\w)|--|"""|<!--)/,
  annotation: /^(?:@|#\[|\[[A-Z])/,
  imports: /^(?:import|from|use|using|package|#include|require)\b/,
  branch: /^\W*(?:if|elif|elsif|else if|unless|guard|while)\b/,
  otherwise: /^\W*(?:else|try|finally|do|default)\W*$/,
  choice: /^\W*(?:case|when|switch|match|catch|except|rescue)\b/,
  loop: /^(?:for|foreach)\b/,
  returns: /^(?:return|yield)\b/,
  raises: /^(?:raise|throw|assert|panic)/,
  assigns: /[^=!<>]=[^=>]/,
  calls: /\w\(/,
  compares: /[=!]=|[<>]=| [<>] /,
  combines: /&&|\|\||\b(?:and|or|not)\b/,
  quotes: /["'`]/,
  pattern: /\\[dswb.]|\[\^|\(\?/,
  continues: /,$/,
  opens: /[{:([]$/,
};

function sharesOfBest(values: readonly number[]): number[] {
  const best = values.reduce((a, b) => Math.max(a, b), 0);
  return values.map((value) => (best > 0 ? value / best : 0));
}

/** Each line's value plus its neighbours', which fade over about `reach` lines. */
function smoothed(values: readonly number[], reach: number): number[] {
  const fade = Math.exp(-1 / reach);
  const sums = [...values];
  for (let i = 1, above = 0; i < values.length; i++) {
    above = (above + values[i - 1]!) * fade;
    sums[i]! += above;
  }
  for (let i = values.length - 2, below = 0; i >= 0; i--) {
    below = (below + values[i + 1]!) * fade;
    sums[i]! += below;
  }
  return sums;
}

function withSurroundings(name: string, values: readonly number[]): Column[] {
  return [
    { name, values: sharesOfBest(values) },
    { name: `${name}.near`, values: sharesOfBest(smoothed(values, 2)) },
    { name: `${name}.around`, values: sharesOfBest(smoothed(values, 10)) },
  ];
}

function wordColumns(query: Query, code: readonly string[]): Column[] {
  const telling = tellingTerms(query);
  const shared = code.map((line) => [...new Set(termsOf(line))].flatMap((term) => telling.get(term) ?? []));
  const linesWith = new Map<unknown, number>();
  for (const term of shared.flat()) linesWith.set(term, (linesWith.get(term) ?? 0) + 1);
  const summed = (weigh: (term: (typeof shared)[number][number]) => number) =>
    shared.map((terms) => terms.reduce((sum, term) => sum + weigh(term), 0));
  // A word on many of the place's lines is its topic, and singles none of them out.
  const distinctive = summed((term) => term.weight / linesWith.get(term)!);
  return [
    ...withSurroundings(
      "words",
      summed(({ weight }) => weight),
    ),
    ...withSurroundings("distinctive", distinctive),
    ...withSurroundings(
      "title",
      summed((term) => (term.term.counts.title > 0 ? term.idf / Math.sqrt(linesWith.get(term)!) : 0)),
    ),
    { name: "identifiers", values: sharesOfBest(summed(({ term, idf }) => (term.compound ? idf : 0))) },
    { name: "distinctive.size", values: distinctive.map((value) => value / (value + 1)) },
  ];
}

function evidenceColumns(query: Query, subject: Subject, numbers: readonly number[]): Column[] {
  return POINTING_SIGNALS.flatMap((name) => {
    const pointed =
      measure(query)
        .find(({ signal }) => signal.name === name)
        ?.explain(subject)?.lines ?? [];
    const values = numbers.map((line) => Number(pointed.includes(line)));
    return [
      { name, values },
      { name: `${name}.near`, values: sharesOfBest(smoothed(values, 3)) },
    ];
  });
}

function shapeColumns(code: readonly string[]): Column[] {
  const trimmed = code.map((line) => line.trim());
  const depths = code.map((line) => line.search(/\S/));
  const sinceStart = code.map((_, i) => i);
  return [
    ...Object.entries(SHAPES).map(([name, shape]) => ({
      name,
      values: trimmed.map((line) => Number(shape.test(line))),
    })),
    { name: "length", values: trimmed.map((line) => Math.log1p(line.length) / 5) },
    { name: "depth", values: sharesOfBest(depths.map((depth) => Math.max(0, depth - depths[0]!))) },
    { name: "endsBlock", values: depths.map((depth, i) => Number(depth > (depths[i + 1] ?? 0))) },
    { name: "beforeBlank", values: depths.map((_, i) => Number(depths[i + 1] === -1)) },
    { name: "position", values: sharesOfBest(sinceStart) },
    { name: "nearStart", values: sinceStart.map((i) => 1 / (1 + i)) },
    { name: "nearEnd", values: sinceStart.map((i) => 1 / (code.length - i)) },
    { name: "placeLines", values: code.map(() => Math.log(code.length) / 6) },
  ];
}

/** A row for each line of a unit. `lines` are those of its whole file. */
export function lineTable(query: Query, unit: number, lines: readonly string[]): Table {
  const { corpus } = query;
  const { startLine, endLine } = corpus.unit(unit);
  const code = lines.slice(startLine - 1, endLine).map((line) => line.slice(0, READ_COLUMNS));
  const subject = { file: corpus.fileOf[unit]!, unit, isFile: false, lines };
  const numbers = code.map((_, i) => startLine + i);
  return tableOf(code.length, [
    ...wordColumns(query, code),
    ...evidenceColumns(query, subject, numbers),
    ...shapeColumns(code),
    { name: "inFunction", values: code.map(() => Number(corpus.isFunction(unit))) },
  ]);
}

/** For each row of a `lineTable`, its share of the edit, should the place be edited. They add up to one. */
export function lineChances(model: NetworkData, table: Table, bonus?: ArrayLike<number>): Float64Array {
  const scores = Network.from(model, table.names).scoreAll(table);
  return softmax(bonus ? scores.map((score, row) => score + bonus[row]!) : scores);
}

/** The few rows among which the edit most likely falls, the likeliest first. */
export function focusRows(chances: Float64Array): number[] {
  const left = Array.from(chances);
  const rows: number[] = [];
  // Marking every line of a short place would say nothing.
  while (rows.length < Math.min(FOCUS_LINES, Math.ceil(chances.length / 3))) {
    const row = left.reduce((best, chance, i) => (chance > left[best]! ? i : best), 0);
    rows.push(row);
    left[row] = -1;
    for (const neighbour of [row - 1, row + 1]) if (neighbour in left) left[neighbour]! *= NEIGHBOUR_DISCOUNT;
  }
  return rows;
}
