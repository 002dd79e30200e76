// What a coding agent is given before its first turn: the likeliest places, with the lines likeliest to be edited.
import type { Query } from "../evidence/query.ts";
import { callsOf } from "../graph/calls.ts";
import type { Corpus } from "../index/corpus.ts";
import { mostTokens } from "../models/chat/tokens.ts";
import type { Ranker } from "../models/ranker.ts";
import { VAGUE } from "../ranker/rank.ts";
import { leadingChance, type Ranked, type Ranking, type Weighed } from "../ranker/ranking.ts";
import { excerpt } from "../text/lines.ts";
import { percent } from "../text/percent.ts";
import { printable } from "../text/printable.ts";
import { shortId } from "../text/short-id.ts";
import { GAP, headingOf, namesByFile } from "./listing.ts";
import { type Packable, pack } from "./pack.ts";
import { mostThatFit } from "./select.ts";

export interface Context {
  readonly text: string;
  /** The chance that the fix edits the best file or place; `null` where the pipeline is not calibrated. */
  readonly confidence: number | null;
  /** The report says little about this code. In a small repository, even a guess has a fair chance. */
  readonly isVague: boolean;
  /** All of them, though `text` holds only those that it has room for. */
  readonly warnings: readonly string[];
  /** The lines of code in `text`, best place first. */
  readonly shown: readonly { readonly path: string; readonly lines: readonly number[] }[];
}

export interface ContextOptions {
  /** Where paths start. */
  readonly root: string;
  readonly maxTokens: number;
  /** How many of the best places may be shown. */
  readonly top: number;
  /** About the index and the query. The ranking has its own. */
  readonly warnings: readonly string[];
}

/** Facts that the code itself does not show. */
const TOLD_SIGNALS = ["opinion", "diff", "path", "frame", "message", "coverage", "changed"];
const TOLD_PLACES = 5;
const TOLD_COMMITS = 3;
const MAX_REASON = 300;
const MAX_WARNINGS = 3;
const MAX_NOTE = 500;
/** Below this chance the first place is more often wrong than not by far, and the reader is told so. */
const UNSURE = 0.25;
/** These places are at least named. */
const NAMED_PLACES = 10;
/** The most that the outline, and the names of places without code, may each take of the budget. */
const NAMES_SHARE = 0.03;
/** A callee of the best place is worth this share of it, if it is this short and that surely the one called. */
const CALLEE = { share: 0.04, maxLines: 10, certainty: 0.7 };

/** Where the pipeline gives no chances, those that its ranks usually have. */
function chanceOf({ confidence }: Ranked, position: number): number {
  return confidence ?? 0.4 / (position + 1);
}

/**
 * What a place's code is worth to a model that is there to overrule the order. That is more than its chance if it is
 * unlikely, and if it is long, since a few lines of it would not show what it does.
 */
export function worthToJudge(corpus: Corpus, ranked: Ranked, position: number): number {
  return (chanceOf(ranked, position) ** 0.7 * corpus.lineCount(ranked.unit!) ** 0.4) / 10;
}

/** The best of the reasons for a place that its code does not show. */
export function toldReason(corpus: Corpus, ranked: Ranked, lines: readonly string[]): string | undefined {
  const { startLine, endLine } = corpus.unit(ranked.unit!);
  // The others are about its file.
  const isOwn = ({ signal, lines = [] }: Weighed) =>
    signal === "opinion" || lines.some((line) => startLine <= line && line <= endLine);
  const reasons = ranked.explain(lines).filter((reason) => reason.weight > 0 && isOwn(reason));
  const [told] = TOLD_SIGNALS.flatMap((name) => reasons.filter(({ signal }) => signal === name));
  return told && printable(excerpt(told.reason, MAX_REASON));
}

export async function contextOf(
  query: Query,
  ranker: Ranker,
  ranking: Ranking,
  { root, maxTokens, top, ...given }: ContextOptions,
): Promise<Context> {
  const { corpus } = query;
  const places = ranking.places.slice(0, top);
  const [best] = places;
  const confidence = leadingChance(ranking);
  const isVague = ranking.warnings?.includes(VAGUE) ?? false;
  const warnings = [...(ranking.warnings ?? []), ...given.warnings];
  const notes = [
    best ? introduction(best, root) : withoutPlaces(corpus, ranking),
    ...commitNote(ranking),
    ...warnings.slice(0, MAX_WARNINGS),
  ];
  const opening = fitting(notes, maxTokens / 3, (some) =>
    some.map((note) => printable(excerpt(note, MAX_NOTE))).join("\n"),
  );
  if (!best) return { text: opening, confidence, isVague, warnings, shown: [] };

  const namesRoom = NAMES_SHARE * maxTokens;
  const room = maxTokens - mostTokens(`${opening}\n\n\n\n\n`) - 2 * namesRoom;
  const { text: code, shown } = await pack(query, ranker, withCallees(corpus, packables(corpus, places)), room);
  const neighbours = neighboursOf(corpus, best.unit!).filter((unit) => !shown.has(unit));
  const outline = fitting(neighbours, namesRoom, (units) =>
    units.length === 0 ? "" : `Also in ${namesByFile(corpus, units)}`,
  );
  const unshown = places.slice(0, NAMED_PLACES).filter(({ unit }) => !shown.has(unit!));
  const others = fitting(unshown, namesRoom, (some) =>
    some.length === 0 ? "" : `Less likely: ${some.map(({ unit }) => headingOf(corpus, unit!)).join(", ")}`,
  );
  return {
    text: [opening, code, [outline, others].filter(Boolean).join("\n")].filter(Boolean).join("\n\n"),
    confidence,
    isVague,
    warnings,
    shown: Array.from(shown, ([unit, lines]) => ({ path: corpus.pathOf(unit), lines })),
  };
}

/** What `write` makes of as many of the first `items` as fit in `tokens`. */
function fitting<T>(items: readonly T[], tokens: number, write: (some: readonly T[]) => string): string {
  const first = (count: number) => write(items.slice(0, count));
  return first(mostThatFit(items.length, (count) => mostTokens(first(count)) <= tokens));
}

/** A pipeline may rank only whole files. */
function withoutPlaces(corpus: Corpus, { files }: Ranking): string {
  const paths = files.slice(0, TOLD_PLACES).map(({ file }) => corpus.files[file]!.path);
  return paths.length > 0
    ? `wherefix ranked only files for this report, best first: ${paths.join(", ")}`
    : "wherefix found no code for this report.";
}

function introduction(best: Ranked, root: string): string {
  const legend = `wherefix ranked the code of ${root} for this report. Lines are numbered, and ${GAP} marks a gap.`;
  if (best.confidence === null) return `${legend} The best place comes first; the fix may be in none of them.`;
  const doubt = best.confidence < UNSURE ? "None stands out, so search further." : "It may also edit code not shown.";
  return `${legend} A percentage is the chance that the fix edits a place. ${doubt}`;
}

function commitNote({ commits }: Ranking): string[] {
  const named = commits?.slice(0, TOLD_COMMITS).map(({ id, subject }) => `${shortId(id)} "${excerpt(subject)}"`);
  return named ? [`Commits to suspect, likeliest first: ${named.join(", ")}.`] : [];
}

function packables(corpus: Corpus, places: readonly Ranked[]): Packable[] {
  return places.map((ranked, position) => ({
    unit: ranked.unit!,
    worth: chanceOf(ranked, position),
    focus: ranked.focus,
    lineBonus: ranked.lineBonus,
    heading(lines) {
      const chance = ranked.confidence === null ? "" : ` (${percent(ranked.confidence)})`;
      const reason = position < TOLD_PLACES ? toldReason(corpus, ranked, lines) : undefined;
      return `${headingOf(corpus, ranked.unit!)}${chance}${reason ? `: ${reason}` : ""}`;
    },
  }));
}

/** What the best place calls is often needed to understand it, whether or not it is edited. */
function withCallees(corpus: Corpus, places: readonly Packable[]): Packable[] {
  const best = places[0]!;
  const callees = new Set(
    callsOf(corpus)
      .callees(best.unit)
      .filter(({ unit, certainty }) => certainty >= CALLEE.certainty && corpus.lineCount(unit) <= CALLEE.maxLines)
      .map(({ unit }) => unit),
  );
  const worth = CALLEE.share * best.worth;
  const ranked = places.map((place) => (callees.delete(place.unit) ? { ...place, worth: place.worth + worth } : place));
  const heading = (unit: number) => () => `${headingOf(corpus, unit)}: used by the first place`;
  return [...ranked, ...Array.from(callees, (unit) => ({ unit, worth, heading: heading(unit) }))];
}

/** The other named places of a unit's file, nearest first. */
function neighboursOf(corpus: Corpus, unit: number): number[] {
  return corpus
    .unitsOf(corpus.fileOf[unit]!)
    .filter((other) => other !== unit && corpus.ranked[other] && corpus.unit(other).name !== "")
    .sort((a, b) => Math.abs(a - unit) - Math.abs(b - unit));
}
