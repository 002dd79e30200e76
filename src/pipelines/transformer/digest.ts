// Reports and places cut down to what a small transformer can read in time, but still as real text.
import { oncePer } from "../../base/memo.ts";
import { termsOfReport } from "../../evidence/query-terms.ts";
import type { PartKind, Report } from "../../report/report.ts";
import { lastName } from "../../text/names.ts";
import { termsOf } from "../../text/terms.ts";

/** In characters, of which a token holds three to four. */
const LENGTHS = { report: 1500, place: 440, line: 100 };
/** What each kind of a report's text may take before the others have had their turn. */
const FIRST_TURN = { title: 200, prose: 750, frames: 120, code: 330, log: 150 };
const FRAMES = 8;
const PATH_STEPS = 4;
/** A place's first lines are its comment and its signature, which say what it is for. */
const OPENING_LINES = 3;
const TITLE_WEIGHT = 3;
/** Bounds the work on one part of a report. */
const READ_CHARACTERS = 8000;

/** A text's distinct lines that say something, without indentation, comment marks and closing punctuation. */
function tellingLines(text: string): string[] {
  const lines = text.split("\n").map((line) =>
    line
      .slice(0, READ_CHARACTERS)
      .replace(/\s+/g, " ")
      .replace(/^[\s/*#>=-]+|[\s;{]{1,9}$/g, ""),
  );
  return [...new Set(lines)].filter((line) => /\p{L}{2}/u.test(line) && line !== "end");
}

/** The title, then the start of the prose, the frames, the code and the log, without boilerplate. */
export const reportDigest = oncePer(({ text, parts, traces }: Report): string => {
  const read = (kind: PartKind) => {
    const own = parts.flatMap((part) => (part.kind === kind ? text.slice(part.start, part.end) : []));
    return tellingLines(own.join("\n").slice(0, READ_CHARACTERS)).join("\n");
  };
  const frames = (traces[0]?.frames ?? []).slice(0, FRAMES).flatMap(({ name }) => (name ? lastName(name) : []));
  const texts = {
    title: read("title"),
    prose: read("prose"),
    frames: frames.join(" "),
    code: read("code"),
    log: read("log"),
  };
  const kinds = Object.keys(texts) as (keyof typeof texts)[];
  const firstTurn = (kind: keyof typeof texts) => Math.min(FIRST_TURN[kind], texts[kind].length);
  let spare = Math.max(0, LENGTHS.report - kinds.reduce((sum, kind) => sum + firstTurn(kind), 0));
  const kept = kinds.map((kind) => {
    const own = texts[kind].slice(0, firstTurn(kind) + spare);
    spare -= own.length - firstTurn(kind);
    return own;
  });
  return kept.filter(Boolean).join("\n").toWellFormed();
});

/** How much each of the report's terms counts when a part of a long place is chosen. */
export const termWeights = oncePer(
  (report: Report) =>
    new Map(termsOfReport(report).map(({ text, counts }) => [text, counts.title > 0 ? TITLE_WEIGHT : 1])),
);

/** The rows of `lines` from the most to the least worth reading. A term on many of them singles none out. */
function byWorth(lines: readonly string[], report: Report): number[] {
  const weights = termWeights(report);
  const shared = lines.map((line) => [...new Set(termsOf(line))].filter((term) => weights.has(term)));
  const counts = new Map<string, number>();
  for (const term of shared.flat()) counts.set(term, (counts.get(term) ?? 0) + 1);
  const worth = shared.map((terms, row) =>
    row < OPENING_LINES
      ? Number.MAX_VALUE
      : terms.reduce((sum, term) => sum + weights.get(term)! / counts.get(term)!, 0),
  );
  return [...lines.keys()].sort((a, b) => worth[b]! - worth[a]!);
}

/**
 * The end of a place's path, its name, and its code, from its text by `documentsOf`. Of a long place it keeps the
 * opening, and the lines that share most with `report`.
 */
export function placeDigest(document: string, report?: Report): string {
  const headEnd = document.indexOf("\n");
  const steps = document.slice(0, headEnd).split("/");
  const fileStep = steps.findLastIndex((step) => step.includes("."));
  const head = steps.slice(Math.max(0, fileStep + 1 - PATH_STEPS)).join(" ");
  const code = document.slice(headEnd + 1).replace(/^class [^\s:]+:/, "");
  const lines = tellingLines(code).map((line) => line.slice(0, LENGTHS.line));

  let room = LENGTHS.place - head.length;
  const kept: number[] = [];
  for (const row of report ? byWorth(lines, report) : lines.keys()) {
    if (room <= 0) break;
    kept.push(row);
    room -= lines[row]!.length + 1;
  }
  return [head, ...kept.sort((a, b) => a - b).map((row) => lines[row])].join("\n").toWellFormed();
}
