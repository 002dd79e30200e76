import type { Query } from "../evidence/query.ts";
import { sourceLines } from "../index/source-lines.ts";
import { mostTokens } from "../models/chat/tokens.ts";
import type { Ranker } from "../models/ranker.ts";
import { lineChances, lineTable } from "../ranker/lines.ts";
import type { Ranked } from "../ranker/ranking.ts";
import { listing, numbered } from "./listing.ts";
import { type LineSelection, type Offer, selectLines } from "./select.ts";

/** A place that may be shown. */
export interface Packable {
  readonly unit: number;
  /** What all its lines are worth together, such as its chance of being edited. */
  readonly worth: number;
  /** The lines that a language model pointed at. */
  readonly focus?: readonly number[];
  readonly lineBonus?: Ranked["lineBonus"];
  /** What stands above its code. It gets the lines of its file. */
  heading(lines: readonly string[]): string;
}

export interface Packed {
  readonly text: string;
  /** The numbers of the lines that are shown, by unit. */
  readonly shown: ReadonlyMap<number, readonly number[]>;
}

/** An edit is judged, and made, with the lines around it: each line lends its chance to these neighbours. */
const NEIGHBOURS = [1, 2, 3, 2, 1].map((weight) => weight / 9);
/** The share of a place's worth that is spread over all its lines, so that a short one comes whole. */
const EVEN_SHARE = 0.2;
/** The share that goes to a language model's lines. */
const FOCUS_SHARE = 0.7;

function sharesOf(
  query: Query,
  ranker: Ranker,
  { unit, lineBonus, focus = [] }: Packable,
  lines: readonly string[],
): number[] {
  const { startLine } = query.corpus.unit(unit);
  const own = Array.from(lineChances(ranker.lines, lineTable(query, unit, lines), lineBonus?.()), (chance, row) =>
    focus.length === 0
      ? chance
      : (1 - FOCUS_SHARE) * chance + (focus.includes(startLine + row) ? FOCUS_SHARE / focus.length : 0),
  );
  const spread = own.map((_, row) => NEIGHBOURS.reduce((sum, weight, i) => sum + weight * (own[row + i - 2] ?? 0), 0));
  const total = spread.reduce((sum, share) => sum + share, 0);
  return spread.map((share) => ((1 - EVEN_SHARE) * share) / total + EVEN_SHARE / spread.length);
}

/** The places' headings and numbered lines, in their order, chosen to hold the most worth within `tokens`. */
export async function pack(query: Query, ranker: Ranker, given: readonly Packable[], tokens: number): Promise<Packed> {
  const { corpus } = query;
  const fileOf = ({ unit }: Packable) => corpus.fileOf[unit]!;
  const linesOf = await sourceLines(corpus, given.map(fileOf));
  const units = new Set(given.map(({ unit }) => unit));
  const places = given
    // A file that changed a moment ago has no lines.
    .filter((place) => linesOf.get(fileOf(place))!.length >= corpus.unit(place.unit).startLine)
    .map((place) => {
      const lines = linesOf.get(fileOf(place))!;
      return { ...place, ...corpus.unit(place.unit), lines, title: place.heading(lines) };
    });

  const offers = places.map((place): Offer => {
    const { unit, worth, startLine, lines, title } = place;
    const shares = sharesOf(query, ranker, place, lines);
    const isOfferedElsewhere = (row: number) => {
      const owner = corpus.unitAt(fileOf(place), startLine + row)!;
      return owner !== unit && units.has(owner);
    };
    return {
      fixedCost: mostTokens(title) + 2,
      costs: shares.map((_, row) => mostTokens(`${numbered(startLine + row, lines[startLine + row - 1]!)}\n`)),
      worths: shares.map((share, row) => (isOfferedElsewhere(row) ? 0 : worth * share)),
    };
  });
  const chosen = (selection: LineSelection) =>
    places
      .map((place, i) => ({ ...place, numbers: selection[i]!.map((row) => place.startLine + row) }))
      .filter(({ numbers }) => numbers.length > 0);
  const textOf = (selection: LineSelection) =>
    chosen(selection)
      .map(({ title, lines, numbers, endLine }) => [title, ...listing(lines, numbers, endLine)].join("\n"))
      .join("\n\n");
  const costOf = (selection: LineSelection) =>
    selection.reduce((sum, rows, i) => rows.reduce((more, row) => more + offers[i]!.costs[row]!, sum), 0);
  // The sum of the costs spares writing out a selection that is far too long.
  const fits = (selection: LineSelection) => costOf(selection) <= 2 * tokens && mostTokens(textOf(selection)) <= tokens;

  const selection = selectLines(offers, fits);
  return { text: textOf(selection), shown: new Map(chosen(selection).map(({ unit, numbers }) => [unit, numbers])) };
}
