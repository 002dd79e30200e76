// A reply is read line by line, and whatever is no opinion or question in the demanded form is passed over.
import { quietly } from "../../../base/errors.ts";
import type { Corpus } from "../../../index/corpus.ts";
import { excerpt } from "../../../text/lines.ts";
import { MOVE_NAMES, type Move, type MoveName } from "../../moves/moves.ts";
import { resolveTarget } from "../../moves/targets.ts";

/** What a model says of one place. */
export interface Opinion {
  readonly unit: number;
  /** New code goes beside the place, which may itself stay as it is. */
  readonly isAddition: boolean;
  /** Where in the place, if it said so. */
  readonly lines: readonly number[];
  /** As the model stated it, from 0 to 1. */
  readonly chance: number;
  readonly sentence: string;
}

export interface ParsedReply {
  /** Likeliest first, and one for a place. */
  readonly opinions: readonly Opinion[];
  readonly questions: readonly Move[];
}

export const MAX_OPINIONS = 10;
export const MAX_QUESTIONS = 6;
const MAX_SENTENCE = 240;
const MAX_TARGET = 300;
const MAX_LINES = 40;
/** For an opinion without a chance. */
const UNSTATED = 0.2;

/** Models like to wrap a line in a list item, a table's row or code marks. */
const LINE = /^[\s\d.)*`|-]{0,8}(edit|add|ask)[*`\s]{0,4}\|(.*)$/i;

const unwrapped = (field = "") => field.trim().replace(/^([`"])(.*)\1$/, "$2");

export function readReply(corpus: Corpus, text: string): ParsedReply {
  const opinions = new Map<number, Opinion>();
  const questions = new Map<string, Move>();
  // Gemini CLI is sent `\@`, and may repeat it.
  for (const line of text.replaceAll("\\@", "@").split(/\r?\n/)) {
    const [, verb = "", rest = ""] = LINE.exec(line) ?? [];
    const fields = rest.split("|");
    if (verb.toLowerCase() === "ask") {
      const question = questionIn(fields);
      if (question && questions.size < MAX_QUESTIONS) questions.set(JSON.stringify(question), question);
    } else if (verb && opinions.size < MAX_OPINIONS) {
      const opinion = opinionIn(corpus, fields, verb.toLowerCase() === "add");
      if (opinion) opinions.set(opinion.unit, joined(opinions.get(opinion.unit), opinion));
    }
  }
  return { opinions: [...opinions.values()].sort((a, b) => b.chance - a.chance), questions: [...questions.values()] };
}

function questionIn([name, ...words]: readonly string[]): Move | undefined {
  const move = unwrapped(name).toLowerCase() as MoveName;
  const target = unwrapped(words.join("|")).slice(0, MAX_TARGET);
  return MOVE_NAMES.includes(move) && target ? { move, target } : undefined;
}

function opinionIn(corpus: Corpus, fields: readonly string[], isAdded: boolean): Opinion | undefined {
  const [target, stated = "", ...words] = fields;
  // Of several ranges, as in `path:12-14,30`, the first says which place is meant.
  const [first = "", ...more] = unwrapped(target)
    .slice(0, MAX_TARGET)
    .split(/, ?(?=\d+(?:-\d+)?(?:,|$))/);
  const fitting = quietly(() => resolveTarget(corpus, first)) ?? [];
  if (fitting.length !== 1) return undefined;
  const { file, units, line, lastLine } = fitting[0]!;
  const ranges = [[line, lastLine], ...more.map((range) => range.split("-").map(Number))];
  const named = ranges.flatMap(([from, to = from]) => (from === undefined ? [] : linesFrom(from, to!)));
  const unit = units[0] === undefined ? placeWith(corpus, file, named) : corpus.placeOf(units[0]);
  if (unit === undefined || !corpus.ranked[unit]) return undefined;

  const { startLine, endLine } = corpus.unit(unit);
  const lines = named.filter((number) => startLine <= number && number <= endLine);
  const isInside = lines.length > 0 && lines[0]! < endLine;
  return {
    unit,
    isAddition: isAdded && !isInside,
    lines: isAdded && lines.length === 0 ? [endLine] : lines,
    chance: chanceIn(stated),
    sentence: excerpt(words.join("|").trimEnd().replace(/\|$/, ""), MAX_SENTENCE),
  };
}

function linesFrom(first: number, last: number): number[] {
  return Array.from({ length: Math.min(MAX_LINES, Math.max(1, last - first + 1)) }, (_, i) => first + i);
}

/** The place that holds most of the lines; without lines, the only place of the file. */
function placeWith(corpus: Corpus, file: number, lines: readonly number[]): number | undefined {
  const places = corpus.unitsOf(file).filter((unit) => corpus.isPlace(unit));
  if (lines.length === 0) return places.length === 1 ? places[0] : undefined;
  // A function's own lines are named by its range, though a closure in it may hold most of them.
  const exact = places.find((unit) => corpus.unit(unit).startLine === lines[0]);
  const owners = lines.flatMap((line) => corpus.unitAt(file, line) ?? []);
  const share = (unit: number) => owners.filter((owner) => owner === unit).length;
  return exact ?? owners.toSorted((a, b) => share(b) - share(a))[0];
}

function chanceIn(field: string): number {
  const [number] = /\d*\.?\d+/.exec(field.slice(0, 20)) ?? [];
  if (number === undefined) return UNSTATED;
  const isFraction = !field.includes("%") && number.includes(".") && Number(number) <= 1;
  return Math.min(1, Number(number) / (isFraction ? 1 : 100));
}

/** Two lines on one place are one opinion. */
function joined(earlier: Opinion | undefined, later: Opinion): Opinion {
  if (!earlier) return later;
  return {
    ...earlier,
    isAddition: earlier.isAddition && later.isAddition,
    lines: [...new Set([...earlier.lines, ...later.lines])],
    chance: Math.max(earlier.chance, later.chance),
  };
}
