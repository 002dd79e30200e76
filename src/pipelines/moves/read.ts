import { WherefixError } from "../../base/errors.ts";
import { headingOf, numbered, pathIn, spanAndName } from "../../context/listing.ts";
import type { Corpus } from "../../index/corpus.ts";
import { sourceLines } from "../../index/source-lines.ts";
import { printable } from "../../text/printable.ts";
import type { MoveOutput } from "./answer.ts";
import { notIndexed, type Resolved, resolveTarget } from "./targets.ts";

/** A place up to this long is shown whole for one of its lines. Of a longer one, as many lines around it. */
const WINDOW = 60;

/** A name or a path's end that fits several files is answered with them. */
function choices(corpus: Corpus, fitting: readonly Resolved[]): MoveOutput {
  const lines = fitting.flatMap(({ file, units }) =>
    units.length > 0 ? units.map((unit) => headingOf(corpus, unit)) : pathIn(corpus, file),
  );
  return { lines: ["Several fit. Name one by its path:", ...lines] };
}

function rangeOf(corpus: Corpus, { file, units, line, lastLine }: Resolved): { first: number; last: number } {
  // A name outlives an edit above it, so a line beside it only tells overloads apart.
  const named = (line === undefined ? units : units.slice(0, 1)).map((unit) => corpus.unit(unit));
  if (named.length > 0) {
    const adjoining = named.filter((unit, i) => i === 0 || unit.commentLine <= named[i - 1]!.endLine + 3);
    return { first: named[0]!.startLine, last: Math.max(...adjoining.map(({ endLine }) => endLine)) };
  }
  if (line === undefined) return { first: 1, last: Infinity };
  const around = corpus.unitAt(file, line);
  if (lastLine !== undefined || around === undefined) return { first: Math.max(1, line), last: lastLine ?? line };
  const { startLine, endLine } = corpus.unit(around);
  if (endLine - startLine < WINDOW) return { first: Math.min(startLine, line), last: Math.max(endLine, line) };
  return { first: Math.max(startLine, line - WINDOW / 2), last: Math.min(endLine, line + WINDOW / 2) };
}

/** The numbered code of a place, of some lines, or of a file. */
export async function read(corpus: Corpus, target: string): Promise<MoveOutput> {
  const fitting = resolveTarget(corpus, target);
  if (fitting.length > 1) return choices(corpus, fitting);
  const { file, units } = fitting[0]!;
  const withEnd = (await sourceLines(corpus, [file])).get(file)!;
  const all = withEnd.at(-1) === "" ? withEnd.slice(0, -1) : withEnd;
  const { first, last: asked } = rangeOf(corpus, fitting[0]!);
  const [path, last] = [pathIn(corpus, file), Math.min(asked, all.length)];
  if (first > last) throw new WherefixError("not-found", `${path} has lines 1-${all.length}. Ask for those.`);
  const namesakes = units.filter((unit) => corpus.unit(unit).startLine > last || corpus.unit(unit).endLine < first);
  const others = namesakes.length > 0 ? ` (also ${namesakes.map((unit) => spanAndName(corpus, unit)).join(", ")})` : "";
  return {
    lines: [
      `${path}:${first}-${last}${others}`,
      ...all.slice(first - 1, last).map((line, i) => numbered(first + i, line)),
    ],
    rest: (shown) => `(cut; read on with ${path}:${first + shown - 1}-${last})`,
  };
}

/** The places of a file or a class, or what a folder holds. */
export function outline(corpus: Corpus, target: string): MoveOutput {
  const entries = entriesIn(corpus, target);
  if (entries.length > 0) return { lines: entries };
  const fitting = resolveTarget(corpus, target);
  if (fitting.length > 1) return choices(corpus, fitting);
  const { file, units } = fitting[0]!;
  const group = units[0] === undefined ? -1 : corpus.groupOf[units[0]]!;
  const places = corpus
    .unitsOf(file)
    .filter((unit) => corpus.isPlace(unit) && (group < 0 || corpus.groupOf[unit] === group));
  const path = pathIn(corpus, file);
  const [whole] = corpus.outline(file).units;
  if (!whole) throw notIndexed(target);
  return {
    lines: [`${path}:1-${whole.endLine}`, ...places.map((unit) => spanAndName(corpus, unit))],
    rest: (shown) => `(${places.length - shown + 1} more, from line ${corpus.unit(places[shown - 1]!).startLine})`,
  };
}

/** The files and folders directly in a folder, of those that lead to an indexed file. */
function entriesIn(corpus: Corpus, folder: string): string[] {
  const prefix = `${folder.replaceAll("\\", "/").replace(/\/$/, "")}/`.replace(/^\.?\//, "");
  const entries = corpus.files.flatMap(({ path }, file) =>
    path.startsWith(prefix) && corpus.listOf(file) ? /^[^/]*\/?/.exec(path.slice(prefix.length))![0] : [],
  );
  return [...new Set(entries)].map(printable);
}
